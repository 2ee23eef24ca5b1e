"""Giving up on a starter that loops for ever, as `while low < high: pass` does until it is filled in."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any


class OutOfPatience(BaseException):
    """Not an `Exception`, so that the code under test is unlikely to catch it."""


@contextmanager
def giving_up(role: str, seconds: float) -> Iterator[None]:
    """Raise in the code of `role` once the time has passed. The browser's Python has no alarm signal."""
    file, deadline = f"<{role}>", time.monotonic() + seconds

    def trace(frame: FrameType, event: str, argument: Any) -> Any:
        if frame.f_code.co_filename != file:
            return None
        if time.monotonic() > deadline:
            raise OutOfPatience
        return trace

    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        yield
    finally:
        sys.settrace(previous)
