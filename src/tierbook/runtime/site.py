"""The files that Tierbook adds to a site. Each has a name that changes with its content."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from tierbook.course.settings import Settings

ASSETS = Path(__file__).parents[1] / "assets"
FOLDER = "assets/tierbook"


@dataclass
class Pack:
    files: dict[str, Path | bytes]  # by site path
    script: str
    stylesheet: str
    python: str | None = None  # the manifest of the readers' Python
    importable: frozenset[str] = frozenset()  # top-level modules that exist there
    problems: list[tuple[str, str]] = field(default_factory=list)  # the entry at fault, and a message


def pack(settings: Settings, data_files: Mapping[str, Path], with_python: bool) -> Pack:
    """`data_files` are the site's published files that are not pages, by their path in `docs/`."""
    import sys

    web = ASSETS / "web"
    [script], [stylesheet] = web.glob("main-*.js"), web.glob("main-*.css")
    return Pack(
        files={f"{FOLDER}/{path.name}": path for path in sorted(web.iterdir())},
        script=f"{FOLDER}/{script.name}",
        stylesheet=f"{FOLDER}/{stylesheet.name}",
        importable=sys.stdlib_module_names | {"numpy", "tierbook", *(path.stem for path in settings.modules)},
    )
