"""`tierbook import`: writing the imported course, with a report of what needs the author's eye."""

import shutil
from pathlib import Path
from typing import Any

import click
import yaml

from tierbook.cli.scaffold import TEMPLATE, next_steps, project_files
from tierbook.importing import Imported, import_book
from tierbook.importing.book import ImportFailure

REPORT = "import-report.txt"
EXTENSIONS = ["footnotes", "pymdownx.details", {"pymdownx.tabbed": {"alternate_style": True}}]
# Such cells were written with no reader waiting for them.
TIME_LIMITS = {"time_limit": 600, "reader_time_limit": 60}


def import_course(source: Path, folder: Path, executes: bool) -> None:
    if folder.resolve().is_relative_to(source.resolve()):
        raise click.ClickException(
            f"{folder} is inside {source}, which must stay as it is; choose a folder outside"
        )
    if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise click.ClickException(f"{folder} is not empty, so nothing was written; choose a new folder")
    try:
        imported = import_book(source, executes)
    except ImportFailure as failure:
        raise click.ClickException(str(failure)) from None
    report = "".join(f"{remark}\n" for remark in imported.remarks)
    files = {**project_files()[0], **imported.files, REPORT: report.encode(errors="replace")}
    for name, content in (files | {"mkdocs.yml": _config(imported)}).items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            shutil.copyfile(content, path) if isinstance(content, Path) else path.write_bytes(content)
    click.echo(report, nl=bool(report))
    click.echo(f"Pages: {len(imported.book.pages)}, with {imported.labs} as labs.")
    click.echo(f"Places that need your eye: {len(imported.remarks)}, listed in {folder / REPORT}.")
    if imported.libraries:
        names = ", ".join(imported.libraries)
        click.echo(f"To run, the other pages need these in your Python, and in requirements.txt: {names}.")
    click.echo(next_steps(folder))


def _config(imported: Imported) -> bytes:
    """The new course's own settings, from its address to its theme, with this book's."""
    book, template = imported.book, (TEMPLATE / "mkdocs.yml").read_text("utf-8")
    shared = template[template.index("site_url") : template.index("plugins:")]
    if language := _theme_language(book.language):
        shared = shared.replace("  font:", f"  language: {language}\n  font:")
    first = {"site_name": book.title} | ({"site_author": book.author} if book.author else {})
    plugins = ["search", {"tierbook": {"github_markdown": True, **TIME_LIMITS, **imported.options}}]
    extensions = EXTENSIONS + ["smarty"] * (book.dialect != "jupyter")  # Sphinx and Pandoc make -- a dash.
    rest = ({"markdown_extensions": extensions}, {"plugins": plugins}, {"nav": imported.navigation})
    return (_yaml(first) + shared + "\n".join(map(_yaml, rest))).encode(errors="replace")


def _theme_language(language: str) -> str | None:
    import material

    known = {
        file.stem for file in Path(material.__file__).with_name("templates").glob("partials/languages/*")
    }
    codes = (language.replace("_", "-"), language.replace("_", "-").partition("-")[0])
    return next((code for code in codes if code in known), None)


def _yaml(settings: dict[str, Any]) -> str:
    return yaml.safe_dump(settings, allow_unicode=True, sort_keys=False, width=200)
