"""Files: what a run writes, moves or removes in the working directory is put back after it."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
# Audit events that change files, and how many of their first arguments are the paths changed.
CHANGES = {
    "open": 1,
    "os.remove": 1,
    "os.truncate": 1,
    "os.mkdir": 1,
    "os.rmdir": 1,
    "os.rename": 2,
    "shutil.rmtree": 1,
}


class Journal:
    def __init__(self) -> None:
        self.root = Path.cwd()
        self.files: dict[Path, bytes] = {}
        self.folders: set[Path] = set()
        self.absent: set[Path] = set()

    def keep(self, path: Path, *, contents: bool) -> None:
        if not path.is_relative_to(self.root) or path in self.files or "__pycache__" in path.parts:
            return
        if path in self.absent or not self.absent.isdisjoint(path.parents):
            return
        if path.is_file() and path not in self.folders:
            self.files[path] = path.read_bytes()
        elif path.is_dir() or path in self.folders:
            self.folders.add(path)
            for child in path.iterdir() if contents and path.is_dir() else ():
                self.keep(child, contents=True)
        else:
            self.absent.add(path)

    def undo(self) -> None:
        for path in (*self.absent, *self.files):
            if path.is_dir():
                import shutil

                shutil.rmtree(path, ignore_errors=True)
        for path in (*self.absent, *self.folders):
            if path.is_file():
                path.unlink()
        for folder in self.folders:
            folder.mkdir(parents=True, exist_ok=True)
        for path, data in self.files.items():
            if not path.is_file() or path.read_bytes() != data:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
        os.chdir(self.root)


_journals: list[Journal] = []


@contextmanager
def restored_files() -> Iterator[None]:
    _listen()
    _journals.append(Journal())
    try:
        yield
    finally:
        _journals.pop().undo()


@cache
def _listen() -> None:
    sys.addaudithook(_audit)  # Once only: a hook cannot be removed.


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in CHANGES or not _journals or (event == "open" and not arguments[2] & WRITING):
        return
    for path in arguments[: CHANGES[event]]:
        if not isinstance(path, int):
            with suppress(OSError, ValueError):  # The operation itself will report a bad path.
                moves = event in ("os.rename", "shutil.rmtree")
                _journals[-1].keep(Path(os.fsdecode(path)).resolve(), contents=moves)
