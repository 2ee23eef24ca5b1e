"""What the kernel needs from the Python that it is in: the readers', or one of the build's workers."""

import os
import sys
from collections.abc import Collection
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from pathlib import Path

from tierbook.kernel import adaptations

MODULES = "/modules"
NOT_ROLES = ("<frozen ", "<string>", "<unknown>", "<decorator-gen", "<__array_function__")


class Host:
    """A Python with no course."""

    @property
    def course_modules(self) -> Collection[str]:
        return ()

    def is_course_file(self, file: str) -> bool:
        """Whether code with this file name is the author's or the reader's, and not a library's."""
        return file.startswith("<") and not file.startswith(NOT_ROLES)

    def enter_workspace(self, owner: str = "") -> None:
        """Give code the course's files as they were published. An `owner` finds its own writes again."""

    def shift_clock(self, seconds: float) -> None:
        """Make every clock read this much later than it is."""

    def restart_clock(self) -> None:
        """Allow the author's Python its whole time limit again."""

    def keeping_writes(self) -> AbstractContextManager[None]:
        """For code that only the build runs, whose writes are meant for the author's own files."""
        return nullcontext()


class ReadersHost(Host):
    @cached_property
    def course_modules(self) -> Collection[str]:
        return {path.stem for path in Path(MODULES).iterdir()} - {"__pycache__"}

    def is_course_file(self, file: str) -> bool:
        return file.startswith(f"{MODULES}/") or super().is_course_file(file)

    def enter_workspace(self, owner: str = "") -> None:
        adaptations.install()
        send("/dev/workspace", f"{owner}\n")

    def shift_clock(self, seconds: float) -> None:
        send("/dev/clock", str(seconds))


def send(device: str, text: str) -> None:
    """Writing to one of these files calls the TypeScript that holds the readers' Python."""
    descriptor = os.open(device, os.O_WRONLY)
    try:
        os.write(descriptor, text.encode())
    finally:
        os.close(descriptor)


current = ReadersHost() if sys.platform == "emscripten" else Host()
