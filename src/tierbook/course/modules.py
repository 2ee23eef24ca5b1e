"""Which files of the course's `modules` may be published."""

import re
from collections.abc import Iterator
from pathlib import Path

# Tests and backups. `model copy.py` and `model.py.bak` need no pattern, since nothing could import them.
SET_ASIDE = re.compile(
    r"(?i)tests?|testing|conftest|test_.*|.*_tests?|(.*_)?(old|bak|backups?|copy|orig)_?\d*"
)


def is_code(path: Path, module: Path) -> bool:
    names = path.relative_to(module).with_suffix("").parts if path != module else ()
    return path.suffix == ".py" and all(
        name.isidentifier() and not SET_ASIDE.fullmatch(name) for name in names
    )


def files_in(path: Path) -> Iterator[Path]:
    """Hidden files, such as `.env`, and editors' own files are never published."""
    if path.is_file():
        yield path
    elif path.is_dir():
        for child in sorted(path.iterdir()):
            if not child.name.startswith(".") and not child.name.endswith(("__pycache__", ".pyc", "~")):
                yield from files_in(child)
