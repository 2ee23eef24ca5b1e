"""The Python source that a site carries: the runner, and the course's `modules`."""

import os
from collections.abc import Container, Iterator, Mapping
from pathlib import Path

from tierbook.course.settings import Settings
from tierbook.runtime.archives import digest

PACKAGE = Path(__file__).parents[1]


def runner_files() -> dict[str, bytes]:
    paths = [*PACKAGE.glob("__init__.py"), *PACKAGE.glob("plot.py"), *files_in(PACKAGE / "runner")]
    return {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in paths}


def runner_version(files: Mapping[str, bytes]) -> str:
    return digest(b"\0".join(files.values()))


def course_files(settings: Settings, taken: Container[str]) -> tuple[dict[str, bytes], list[tuple[str, str]]]:
    """The modules' files by their path for import, and the entries that cannot be published."""
    files: dict[str, bytes] = {}
    problems = []
    entries: dict[str, str] = {}
    for module in settings.modules:
        entry = Path(os.path.relpath(module, settings.root)).as_posix()
        name = module.stem
        if name in taken:
            problems.append((entry, f"the readers' Python has its own module '{name}'; rename {entry}"))
        elif entries.setdefault(name, entry) != entry:
            problems.append((entry, f"{entries[name]} and {entry} would both be '{name}'; rename one"))
        else:
            files |= {
                path.relative_to(module.parent).as_posix(): path.read_bytes() for path in files_in(module)
            }
    return files, problems


def files_in(path: Path) -> Iterator[Path]:
    """Hidden files, such as `.env`, and editors' backups are never published."""
    if path.is_file():
        yield path
    elif path.is_dir():
        for child in sorted(path.iterdir()):
            if not child.name.startswith(".") and not child.name.endswith(("__pycache__", ".pyc", "~")):
                yield from files_in(child)
