"""The clock of a program that is run again after `input()`, so that it seems to have run once, and waited."""

import time
from collections.abc import Callable, Sequence

from tierbook.kernel import host


class Replay:
    def __init__(self, moments: Sequence[float], replies: int, sleep: Callable[[float], None]) -> None:
        """`moments` are when the first run began, and when the reader gave each of the last replies."""
        self._moments = list(moments) if len(moments) > 1 else []
        self._unasked = replies + 1 - len(self._moments)  # the author's own replies, which come first
        self._shift = 0.0
        self._sleep = sleep

    def __enter__(self) -> None:
        if self._moments:
            self._move(self._moments.pop(0) - time.time())

    def __exit__(self, *error: object) -> None:
        if self._shift:
            self._move(-self._shift)

    def on_reply(self) -> None:
        self._unasked -= 1
        if self._moments and self._unasked < 0:
            self._move(max(0, self._moments.pop(0) - time.time()))

    def sleep(self, seconds: float) -> None:
        """The reader has sat through each pause before the last question already."""
        if self._moments and seconds >= 0:
            self._move(seconds)
        else:
            self._sleep(seconds)

    def _move(self, seconds: float) -> None:
        self._shift += seconds
        host.current.shift_clock(self._shift)
