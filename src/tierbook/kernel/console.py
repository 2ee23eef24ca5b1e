"""What a program prints, and what it reads with `input()`.

The browser's worker cannot wait for the reader. So a program that asks for more input than it was given
ends, and the page runs it again, from the same seed, with one more reply.
"""

import io
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, repeat
from time import monotonic
from types import FrameType
from typing import Any, NoReturn

from tierbook.kernel.outputs import Outputs
from tierbook.kernel.protocol import Emit
from tierbook.kernel.replay import Replay
from tierbook.kernel.terminal import MOST_CHARACTERS, Terminal

MOST_PRINTED = 1_000_000  # characters kept for the checks
REWRITE_INTERVAL = 0.03  # seconds; a progress line may change far more often than a screen can


class AwaitingInput(BaseException):
    def __init__(self, prompt: str, is_secret: bool) -> None:
        self.prompt, self.is_secret = prompt, is_secret


class Console(io.TextIOBase):
    """Stands for standard input, output and error. Output is emitted at once, so it outlives a Stop."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self._sleep = time.sleep

    def begin(self, emit: Emit, replies: Sequence[str], moments: Sequence[float], alt: str) -> None:
        """Start a run. A lab keeps its console, since a logger or the like may hold on to it."""
        self.emit = emit
        self.replies = iter(replies)
        self.replay = Replay(moments, len(replies), self._sleep)
        self.outputs = Outputs(emit, alt)
        self.muted = False
        self._printed = io.StringIO()
        self._told_at = -REWRITE_INTERVAL

    @property
    def terminal(self) -> Terminal:
        return self.outputs.terminal

    @property
    def printed(self) -> str:
        """Without prompts and replies."""
        return self._printed.getvalue()

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        if not self.muted:
            self._printed.write(text[: MOST_PRINTED - self._printed.tell()])
            self._show(text)
        return len(text)

    def display(self, *values: object, **options: object) -> None:
        """The builtin `display`. IPython's options for it mean nothing here."""
        for value in values:
            self.display_one(value)

    def display_one(self, value: object, unless_shown: bool = False) -> None:
        if not self.muted:
            self.write(self.outputs.display(value, unless_shown))

    @contextmanager
    def unseen(self, replies: Sequence[str]) -> Iterator[None]:
        """For code that shows nothing, and never asks the reader."""
        own, self.replies, self.muted = self.replies, chain(replies, repeat("")), True
        try:
            yield
        finally:
            self.replies, self.muted = own, False

    def input(self, prompt: object = "", /) -> str:
        return self.ask(str(prompt), is_secret=False)

    def ask(self, prompt: str, is_secret: bool) -> str:
        reply = next(self.replies, None)
        if reply is None:
            question = Terminal()
            question.write(prompt[:MOST_CHARACTERS])
            self._leave(AwaitingInput(question.text, is_secret))
        if not self.muted:
            self.replay.on_reply()
            self._show(f"{prompt}{'' if is_secret else reply}\n")
        return reply

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        return self.input() + "\n"

    def sleep(self, seconds: float, /) -> None:
        if self.terminal.is_rewritten:
            self.emit(self.terminal.news())
        self.replay.sleep(seconds)

    def _show(self, text: str) -> None:
        if not text or self.terminal.is_full:
            return
        self.terminal.write(text)
        if self.terminal.is_rewritten and "\n" not in text and not self.terminal.is_full:
            if 0 <= monotonic() - self._told_at < REWRITE_INTERVAL:
                return
            self._told_at = monotonic()
        self.emit(self.terminal.news())

    def _leave(self, request: AwaitingInput) -> NoReturn:
        """Raise `request`, and again inside a bare `except:`, which would otherwise ask for ever."""

        def raise_again(frame: FrameType, event: str, argument: Any) -> Any:
            if event == "line":
                raise request
            return raise_again

        self.muted = True
        frame: FrameType | None = sys._getframe()
        while frame:
            if frame.f_code.co_filename.startswith("<") and frame.f_globals.get("__name__") == "__main__":
                frame.f_trace = raise_again
            frame = frame.f_back
        sys.settrace(sys.gettrace() or (lambda *_: None))
        raise request
