"""What a program prints, and what it reads with `input()`.

The browser's worker cannot wait for the reader. So a program that asks for more input than it was given
ends, and the page runs it again, from the same seed, with one more reply.
"""

import io
import sys
from collections.abc import Iterable
from types import FrameType
from typing import Any, NoReturn

from tierbook.runner.protocol import Emit

MOST_CHARACTERS = 20_000
MOST_LINES = 1_000


class AwaitingInput(BaseException):
    def __init__(self, prompt: str) -> None:
        self.prompt = prompt


class Console(io.TextIOBase):
    """Stands for standard input, output and error. Output is emitted at once, so it outlives a Stop."""

    encoding = "utf-8"

    def __init__(self, emit: Emit, replies: Iterable[str]) -> None:
        self.emit = emit
        self.replies = iter(replies)
        self.text = ""  # what the reader sees
        self.printed = ""  # the same without prompts and replies
        self.lines = 0
        self.cut = False
        self.muted = False

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        if not (self.cut or self.muted):
            self.printed += self._show(text)
        return len(text)

    def input(self, prompt: object = "", /) -> str:
        reply = next(self.replies, None)
        if reply is None:
            self._leave(AwaitingInput(str(prompt)[:MOST_CHARACTERS]))
        if not self.cut:
            self._show(f"{prompt}{reply}\n")
        return reply

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        return self.input() + "\n"

    def _show(self, text: str) -> str:
        room = MOST_LINES - self.lines
        lines = text[: MOST_CHARACTERS - len(self.text)].split("\n", room)
        fits = "\n".join([*lines[:room], ""] if len(lines) > room else lines)
        self.cut = len(fits) < len(text)
        fits = fits.encode(errors="replace").decode()
        self.lines += fits.count("\n")
        self.text += fits
        if text:
            self.emit({"output": fits, "cut": self.cut})
        return fits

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
