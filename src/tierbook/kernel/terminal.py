"""Printed text as a terminal shows it: a carriage return rewrites its line, and escape codes colour it."""

import re
from itertools import groupby

MOST_CHARACTERS = 20_000
MOST_LINES = 1_000
CONTROL = re.compile(
    r"(\n|\r|\x08|\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b[^\[\]]|[\x00\x07])"
)
UNFINISHED_CODE = re.compile(r"\x1b(?:\[[0-?]{0,40})?\Z")
# In the terminal's order, as the page's own colours, which can be read in light and in dark.
COLOURS = (
    "var(--tb-ink)",
    "var(--tb-wrong)",
    "var(--tb-right)",
    "var(--tb-warm)",
    "var(--tb-accent)",
    "color-mix(in srgb,var(--tb-wrong),var(--tb-accent))",
    "color-mix(in srgb,var(--tb-right),var(--tb-accent))",
    "var(--tb-ink)",
)
EMPHASES = {1: ("font-weight", "bold"), 3: ("font-style", "italic"), 4: ("text-decoration", "underline")}
RESETS = {22: "font-weight", 23: "font-style", 24: "text-decoration", 39: "color", 49: "background"}

Cell = tuple[str, str]  # a character, and its style


class Terminal:
    """Only the last line can change."""

    def __init__(self) -> None:
        self.is_full = False
        self._lines: list[tuple[str, str]] = []  # the finished ones, as text and as HTML
        self._size = 0
        self._line: list[Cell] = []
        self._column = 0
        self._style: dict[str, str] = {}
        self._waiting = ""  # the start of an escape code
        self._lines_told = self._cells_told = 0
        self.is_rewritten = False  # since the last `news`

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self._lines) + _text(self._line)

    def lines_as_html(self) -> list[str]:
        return [*(html for _, html in self._lines), _html(self._line)]

    def end_line(self) -> int:
        """Finish a line that has begun, and give the number of lines."""
        if self._line:
            self._control("\n")
        return len(self._lines)

    def write(self, text: str) -> None:
        text = self._waiting + text[: 100 * MOST_CHARACTERS]
        unfinished = UNFINISHED_CODE.search(text[-50:])
        self._waiting = unfinished[0] if unfinished else ""
        for index, piece in enumerate(CONTROL.split(text.removesuffix(self._waiting))):
            if self.is_full:
                return
            if index % 2:
                self._control(piece)
            elif piece:
                self._print(piece)

    def news(self) -> dict[str, object]:
        """What a page must add to the last news, after emptying its last line if that is `rewritten`."""
        is_anew = self.is_rewritten or len(self._lines) > self._lines_told
        news = {
            "rewritten": is_anew,
            "lines": "".join(html for _, html in self._lines[self._lines_told :]),
            "last": _html(self._line[0 if is_anew else self._cells_told :]),
            "cut": self.is_full,
        }
        self._lines_told, self._cells_told, self.is_rewritten = len(self._lines), len(self._line), False
        return news

    def _print(self, text: str) -> None:
        room = MOST_CHARACTERS - self._size - self._column if len(self._lines) < MOST_LINES else 0
        self.is_full = len(text) > room
        style = ";".join(f"{name}:{value}" for name, value in self._style.items())
        cells = [(character, style) for character in text[:room].encode(errors="replace").decode()]
        self.is_rewritten |= self._column < len(self._line)
        self._line[self._column : self._column + len(cells)] = cells
        self._column += len(cells)

    def _control(self, code: str) -> None:
        if code == "\n":
            self.is_full = len(self._lines) >= MOST_LINES or self._size + len(self._line) >= MOST_CHARACTERS
            if not self.is_full:
                self._lines.append((_text(self._line) + "\n", _html(self._line) + "\n"))
                self._size += len(self._line) + 1
                self._line, self._column = [], 0
        elif code in ("\r", "\x1b[G", "\x1b[1G"):
            self._column = 0
        elif code == "\b":
            self._column = max(0, self._column - 1)
        elif code in ("\x1b[K", "\x1b[0K", "\x1b[2K"):
            kept = [(" ", "")] * self._column if code == "\x1b[2K" else self._line[: self._column]
            self._line, self.is_rewritten = kept, True
        elif re.fullmatch(r"\x1b\[[\d;]{0,60}m", code):
            self._set_style([int(number or 0) for number in code[2:-1].split(";")])

    def _set_style(self, numbers: list[int]) -> None:
        while numbers:
            number = numbers.pop(0)
            group, colour = divmod(number, 10)
            if number == 0:
                self._style = {}
            elif number in RESETS:
                self._style.pop(RESETS[number], None)
            elif number in EMPHASES:
                self._style.update([EMPHASES[number]])
            elif group in (3, 4, 9, 10) and colour < 9:
                paint = COLOURS[_nearest_colour(numbers) if colour == 8 else colour]
                tint = f"color-mix(in srgb,{paint} 18%,transparent)"
                self._style.update({"color": paint} if group in (3, 9) else {"background": tint})


def _nearest_colour(numbers: list[int]) -> int:
    """Take one of 256 colours, or a red, green and blue, from the start of `numbers`."""
    kind, first, green, blue = (numbers + [0] * 4)[:4]
    del numbers[: 2 if kind == 5 else 4]
    if kind == 5 and not 16 <= first < 232:
        return first % 8 if first < 16 else 0
    channels = (
        [(first - 16) // 36, (first - 16) // 6 % 6, (first - 16) % 6] if kind == 5 else [first, green, blue]
    )
    return sum(1 << place for place, strength in enumerate(channels) if 2 * strength > max(channels))


def _text(cells: list[Cell]) -> str:
    return "".join(character for character, _ in cells)


def _html(cells: list[Cell]) -> str:
    html = ""
    for style, run in groupby(cells, key=lambda cell: cell[1]):
        text = _text(list(run)).replace("&", "&amp;").replace("<", "&lt;")
        html += f'<span style="{style}">{text}</span>' if style else text
    return html
