"""What a result can depend on. A job notes each fact as it finds it; the cache finds it again and compares.

No fact holds a time, and paths in the course are relative, so a cache is good in another checkout.
"""

import os
import stat
from collections.abc import Mapping
from hashlib import file_digest
from pathlib import Path
from typing import Literal

from tierbook.execution.store import digest

Kind = Literal["content", "presence", "listing", "data", "variable", "variables"]
Fact = tuple[Kind, str, str]  # kind, subject, state
PATH_KINDS = ("content", "presence", "listing", "data")
_PAGES = (".md", ".ipynb")


def state(kind: Kind, subject: str, root: Path, environment: Mapping[str, str]) -> str:
    if kind == "variable":
        # A value may be a secret, and caches get uploaded.
        return digest(ascii(environment.get(subject)).encode())
    if kind == "variables":
        return _summary(list(environment))
    try:
        return _path_state(kind, root / subject)
    except (OSError, ValueError) as error:
        return type(error).__name__


def _path_state(kind: Kind, path: Path) -> str:
    if kind == "listing":
        return _summary([f"{entry.name} {entry.is_dir()}" for entry in path.iterdir()])
    if kind == "data":
        files = (file for file in path.rglob("*") if file.suffix not in _PAGES and file.is_file())
        return _summary([f"{file.relative_to(path)} {_path_state('content', file)}" for file in files])
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        return "folder" if stat.S_ISDIR(status.st_mode) else "special"
    if kind == "presence":
        return f"file {status.st_size}"
    with path.open("rb") as file:
        return f"file {file_digest(file, 'sha256').hexdigest()[:32]}"


def _summary(items: list[str]) -> str:
    return digest(os.fsencode("\0".join(sorted(items))))
