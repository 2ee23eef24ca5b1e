"""Building, serving and downloading one generated course: Tierbook beside Zensical and Material.

The peers are installed from PyPI into environments of their own. Every result is checked before it counts.

Run: python scripts/benchmarks/build_speed.py [ROW ...] [--sections N] [--runs N]
"""

import argparse
from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from builders.courses import Course
from builders.download import fetched
from builders.tools import MATERIAL, PLUGIN, TIERBOOK, ZENSICAL, Builder, Preview

BUILDERS = (TIERBOOK, PLUGIN, ZENSICAL, MATERIAL)


class Bench:
    def __init__(self, folder: Path, sections: int, runs: int) -> None:
        self.folder, self.sections, self.runs = folder, sections, runs
        self.course = cache(self._new)

    def built(self, builder: Builder, sections: int, length: int = 1) -> Course:
        course = self.course(builder, sections, length)
        if not (course.root / "site").exists():
            builder.build(course)
        return course

    def _new(self, builder: Builder, sections: int, length: int = 1) -> Course:
        root = self.folder / f"course-{len(list(self.folder.iterdir()))}"
        return Course(root, sections, builder.is_ours, length).write()

    def _median(self, measure: Callable[[], float], times: int = 1) -> float:
        return median(measure() for _ in range(self.runs * times))

    def _builds(self, title: str, cold: bool) -> None:
        """The builders take turns, so that a busy moment of the machine does not fall on one alone."""
        _compared(title)
        for sections in (1, self.sections):
            # A first build, not timed, fills Python's and matplotlib's own caches. One section does for that.
            prepare = self.course if cold and sections > 1 else self.built
            courses = {builder: prepare(builder, sections, 1) for builder in BUILDERS}
            rounds = [[b.build(courses[b], cold).seconds for b in BUILDERS] for _ in range(self.runs)]
            _compare(_count(sections), [median(times) for times in zip(*rounds, strict=True)], _seconds)

    def cold(self) -> None:
        self._builds("Cold build", cold=True)

    def unchanged(self) -> None:
        self._builds("Rebuild with no change", cold=False)

    def save(self) -> None:
        _compared("Save to served, a prose edit")
        for sections in (1, self.sections):
            times = []
            for builder in BUILDERS:
                with builder.serve(self.built(builder, sections)) as preview:
                    is_quick = builder in (TIERBOOK, ZENSICAL)
                    times.append(self._median(partial(_edit_prose, preview), 3 if is_quick else 1))
            _compare(_count(sections), times, _seconds)

    def download(self) -> None:
        _compared("Download before reading, gzip")
        for sections in (1, self.sections):
            sizes = [_download(self.built(builder, sections)) for builder in BUILDERS]
            _compare(_count(sections), sizes, _kilobytes)

    def growth(self) -> None:
        courses = [self.built(TIERBOOK, self.sections), self._new(TIERBOOK, 10 * self.sections)]
        _head("Growth", *(_count(course.sections) for course in courses), "Ratio")
        cold = [TIERBOOK.build(course, cold=True) for course in courses]
        _grow("Cold build", [cost.seconds for cost in cold], _seconds)
        _grow("Its peak memory", [cost.megabytes for cost in cold], "{:.0f} MB".format)
        _grow("Rebuild with no change", [TIERBOOK.build(course).seconds for course in courses], _seconds)
        _grow("Download before reading", [_download(course) for course in courses], _kilobytes)
        _grow("Save to served", [self._save(course) for course in courses], _seconds)

    def long(self) -> None:
        courses = [self.built(TIERBOOK, 1), self.built(TIERBOOK, 1, 10)]
        _head("One page", "Usual length", "Ten times that", "Ratio")
        cold = [median(TIERBOOK.build(c, cold=True).seconds for _ in range(self.runs)) for c in courses]
        _grow("Cold build", cold, _seconds)
        _grow("Save to served", [self._save(course) for course in courses], _seconds)

    def _save(self, course: Course) -> float:
        with TIERBOOK.serve(course) as preview:
            return self._median(partial(_edit_prose, preview))

    def edits(self) -> None:
        _head(f"Tierbook alone, {_count(self.sections)}", "Time")
        course = self._new(TIERBOOK, self.sections)
        root, first, last = course.root, course.url(0), course.url(self.sections - 1)
        notebook, chapter = course.add_notebook(), first.partition("/")[0]
        lab = f"{chapter}/{notebook.stem}/"
        with TIERBOOK.serve(course) as preview:
            edits = {
                "a new heading": partial(preview.edit, course.source(0), "Section", first, "\n\n### New "),
                "a new numbered equation": partial(_add_equation, preview),
                "a citation, to its notes": partial(_cite, preview, f"{chapter}/notes/"),
                "a title, to another page's navigation": partial(
                    preview.edit, course.source(0).with_name("index.md"), "Chapter", last
                ),
                "a figure": partial(preview.edit, root / "scripts/figures/line0.py", "Figure 0", first),
                "the module that every page imports": partial(
                    preview.edit, root / "src/model.py", "Model", last
                ),
                "the bibliography": partial(preview.edit, root / "sources.bib", "Book", f"{chapter}/notes/"),
                "a notebook's prose": partial(preview.edit, notebook, "Lab", lab),
                "a notebook's code": partial(preview.edit, notebook, "Cell", lab),
                "a new page": partial(_add_page, preview),
            }
            for name, edit in edits.items():
                _row(f"Save to served: {name}", _seconds(self._median(edit)))
        TIERBOOK.build(course)
        _row("`tierbook build` after a prose edit", _seconds(self._median(partial(_build_edited, course))))

    def check(self) -> None:
        _head("`tierbook check`, after a build", "Time")
        for sections in (1, self.sections):
            _row(_count(sections), _seconds(TIERBOOK.run(self.built(TIERBOOK, sections), "check").seconds))


def _edit_prose(preview: Preview) -> float:
    section = preview.course.sections // 2
    return preview.edit(preview.course.source(section), "Section", preview.course.url(section))


def _cite(preview: Preview, notes: str) -> float:
    file = preview.course.source(0)
    text = file.read_text("utf-8")
    page = 1000 + text.count("[S:")
    return preview.save(file, f"{text}\nMore [S:a:{page}].\n", notes, str(page))


def _add_equation(preview: Preview) -> float:
    file = preview.course.source(0)
    text = file.read_text("utf-8")
    label = f"eq-{len(text)}"
    return preview.save(file, f"{text}\n$$ x \\label{{{label}}} $$\n", preview.course.url(0), f'id="{label}"')


def _add_page(preview: Preview) -> float:
    folder = preview.course.source(0).parent
    name = f"sequel-{len(list(folder.iterdir()))}"
    return preview.save(folder / f"{name}.md", f"# {name}\n", f"{folder.name}/", name)


def _build_edited(course: Course) -> float:
    text = course.source(0).read_text("utf-8")
    course.source(0).write_text(f"{text}\nAddition {len(text)}.\n", "utf-8")
    seconds = TIERBOOK.build(course).seconds
    if f"Addition {len(text)}." not in (course.root / "site" / course.url(0) / "index.html").read_text(
        "utf-8"
    ):
        raise SystemExit("the build missed an edit")
    return seconds


def _download(course: Course) -> float:
    return sum(fetched(course).values())


def _count(sections: int) -> str:
    return f"{sections:,} section{'s' * (sections != 1)}"


def _seconds(value: float) -> str:
    return f"{value * 1000:.0f} ms" if value < 1 else f"{value:.1f} s"


def _kilobytes(value: float) -> str:
    return f"{value / 1000:,.0f} kB"


def _row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def _head(*cells: str) -> None:
    print()
    _row(*cells)
    print("|---" + "|--:" * (len(cells) - 1) + "|")


def _compared(title: str) -> None:
    _head(title, *(builder.name for builder in BUILDERS), "Best peer ÷ Tierbook")


def _compare(name: str, values: list[float], show: Callable[[float], str]) -> None:
    best = min(value for value, builder in zip(values, BUILDERS, strict=True) if not builder.is_ours)
    _row(name, *map(show, values), f"{best / values[0]:.1f}×")


def _grow(name: str, values: Iterable[float], show: Callable[[float], str]) -> None:
    small, large = values
    _row(name, show(small), show(large), f"{large / small:.2f}×")


def main() -> None:
    rows = ("cold", "unchanged", "save", "download", "growth", "long", "edits", "check")
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(rows)} (default: all)")
    parser.add_argument("--sections", type=int, default=100, help="`growth` also builds ten times as many")
    parser.add_argument("--runs", type=int, default=3, help="times are medians of this many runs")
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - set(rows):
        parser.error(f"unknown row '{min(unknown)}'; the rows are {', '.join(rows)}")
    with TemporaryDirectory() as folder:
        bench = Bench(Path(folder).resolve(), arguments.sections, arguments.runs)
        for row in arguments.rows or rows:
            getattr(bench, row)()


if __name__ == "__main__":
    main()
