"""The marks inside prose: formulas, values, citations and links of the format."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby

from tierbook.course.problems import Location
from tierbook.syntax.scanner.expressions import Value, read_value
from tierbook.syntax.scanner.nodes import Flaw, Line


@dataclass(frozen=True)
class Formula:
    tex: str
    display: bool
    opening: str
    closing: str  # empty where a display is never closed
    location: Location

    @property
    def is_environment(self) -> bool:
        """Whether `tex` holds its own opening and closing."""
        return bool(self.closing) and self.opening.startswith("\\begin")


@dataclass(frozen=True)
class Cite:
    text: str  # between `[S:` and `]`
    location: Location


@dataclass(frozen=True)
class Link:
    scheme: str  # "precise", "term" or "#"
    target: str
    text: str
    parts: tuple["Part", ...]
    location: Location


@dataclass(frozen=True)
class Dollar:
    r"""`\$`, which Markdown itself would print with its backslash."""

    location: Location


Mark = Formula | Value | Cite | Link | Dollar | Flaw
Part = str | Mark

MOST_OPEN_LINKS = 100  # Markdown takes time quadratic in them.

ENVIRONMENTS = r"(?:equation|align|alignat|flalign|gather|multline|eqnarray|displaymath)\*?"
START = re.compile(
    rf"\\begin\{{{ENVIRONMENTS}\}}|\\eqref\{{|\\.|`+|\$+|\{{=(?!=)|[\[\]<]|https?://", re.DOTALL
)
SKIPPED = {
    "<": re.compile(r"""<[a-zA-Z/](?:[^<>$"'\n]|"[^"<>\n]*+"|'[^'<>\n]*+')*+>|<https?:[^<>\s]*+>"""),
    "h": re.compile(r"https?://[^\s<>\[\]{}`|]*+"),
    "]": re.compile(r"\]\((?:[^()\s]|\([^()\s]*+\))*+"),
}
RAW_OPENING = re.compile(r"<!--|<(code|pre|kbd|samp|script|style)\b", re.IGNORECASE)
INLINE_TEX = re.compile(r"((?:\\(?:text\w*+|mbox)\{[^{}]{0,200}+\}|\\.|[^\\$`])++)\$", re.DOTALL)
CITE = re.compile(r"\[S:([^\[\]\n]{0,200}+)\](?!\((?:https?:|[^()\s]*\.md))")
NEAR_CITE = re.compile(
    r"\[(?: *S *[:：](?![^\[\]\n]{0,200}+\]\()"
    r"|(?:s:|S ?)[^\s:\[\]]{1,99}:\d[\d–-]*\])[^\s\]]{0,40}\]?"
)
DESTINATION = re.compile(
    r"""\]\([ ]*+<?(?:(precise|term):((?:[^()<>"]|\([^()]*+\))*+)"""
    r"""|([^\s()#]*\.(?:md|ipynb))?\#([^\s()<>]++))>?"""
    r"""(\s*+"[^"]*+")?[ ]*+\)""",
)
EQREF = re.compile(r"\\eqref\{([^{}\s]++)\}")


def read_marks(lines: Sequence[Line]) -> Iterator[Part]:
    """The text of `lines`, split round its marks. No mark crosses a blank line."""
    for number, (has_text, group) in enumerate(groupby(lines, lambda line: bool(line.text.strip(" >")))):
        if number:
            yield "\n"
        if has_text:
            yield from _Paragraph(list(group)).parts()
        else:
            yield "\n".join(line.text for line in group)


class _Paragraph:
    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.text = "\n".join(line.text for line in lines)
        self.starts = [0, *accumulate(len(line.text) + 1 for line in lines)]
        self.found: list[tuple[int, int, Mark]] = []
        self.brackets: list[int] = []
        self.absent: set[str] = set()  # endings that never come again: looking twice would be quadratic

    def parts(self) -> tuple[Part, ...]:
        if self.text.count("](") - self.text.count(")") > MOST_OPEN_LINKS:
            return (
                Flaw(self.locate(0), f"this paragraph has over {MOST_OPEN_LINKS} links with no closing ')'"),
            )
        position = 0
        while start := START.search(self.text, position):
            position = self.read(start[0], start.start()) or start.end()
        return self.split(0, len(self.text), self.found)

    def split(self, position: int, end: int, marks: list[tuple[int, int, Mark]]) -> tuple[Part, ...]:
        parts: list[Part] = []
        for mark_start, mark_end, mark in marks:
            parts += [self.text[position:mark_start], mark]
            position = mark_end
        return (*parts, self.text[position:end])

    def line_of(self, position: int) -> int:
        return bisect_right(self.starts, position) - 1

    def locate(self, position: int) -> Location:
        return self.lines[self.line_of(position)].location

    def starts_line(self, position: int) -> bool:
        line_start = self.starts[self.line_of(position)]
        return position - line_start < 80 and not self.text[line_start:position].strip(" >")

    def add(self, start: int, end: int, mark: Mark) -> int:
        self.found.append((start, end, mark))
        return end

    def find(self, ending: str, position: int) -> re.Match[str] | None:
        match = None if ending in self.absent else re.compile(ending).search(self.text, position)
        if not match:
            self.absent.add(ending)
        return match

    def read(self, opening: str, start: int) -> int | None:
        """Take what starts here, and give the position after it."""
        if opening[0] == "`":
            ending = self.find(rf"(?<!`)`{{{len(opening)}}}(?!`)", start + len(opening))
            return ending.end() if ending else None
        if opening == "$":
            return self.inline_formula(start)
        if opening in ("$$", r"\(", r"\[") or opening.startswith(r"\begin"):
            return self.delimited_formula(opening, start)
        if opening == r"\$":
            return self.add(start, start + 2, Dollar(self.locate(start)))
        if opening == r"\eqref{" and (reference := EQREF.match(self.text, start)):
            return self.add(start, reference.end(), Link("#", reference[1], "", (), self.locate(start)))
        if opening == "{=":
            return self.value(start)
        if opening == "[":
            return self.bracket(start)
        if opening == "]" and (end := self.link(start)):
            return end
        if opening == "<" and (raw := RAW_OPENING.match(self.text, start)):
            ending = self.find(f"(?i)</{raw[1].lower()}>" if raw[1] else "-->", start)
            return ending.end() if ending else None
        skipped = SKIPPED[opening[0]].match(self.text, start) if opening[0] in SKIPPED else None
        return skipped.end() if skipped and "{=" not in skipped[0] else None

    def value(self, start: int) -> int:
        location = self.locate(start)
        found = read_value(self.text, start, location)
        if found and found[0].expression:
            return self.add(start, found[1], found[0])
        message = "this value is empty or never closed; write {= expression}, or \\{= for the characters"
        return self.add(start, start + 2, Flaw(location, message))

    def bracket(self, start: int) -> int | None:
        if cite := CITE.match(self.text, start):
            return self.add(start, cite.end(), Cite(cite[1], self.locate(start)))
        if near := NEAR_CITE.match(self.text, start):
            message = f"malformed citation mark '{near[0]}'; write [S:key:page], as in [S:49:80]"
            return self.add(start, near.end(), Flaw(self.locate(start), message))
        self.brackets.append(start)
        return None

    def link(self, close: int) -> int | None:
        if not self.brackets:
            return None
        start = self.brackets.pop()
        destination = DESTINATION.match(self.text, close)
        if not destination or self.text[start - 1 : start] == "!":
            return None
        scheme, name, page, anchor, title = destination.groups()
        text = self.text[start + 1 : close]
        has_attributes = self.text.startswith("{", destination.end())
        if not scheme and text.strip() and (page or title or has_attributes):
            return None  # an ordinary link
        first = len(self.found)
        while first and self.found[first - 1][0] > start:
            first -= 1
        parts = self.split(start + 1, close, self.found[first:])
        del self.found[first:]
        self.brackets.clear()  # Links do not nest.
        link = Link(scheme or "#", (name if scheme else anchor).strip(), text, parts, self.locate(start))
        return self.add(start, destination.end(), link)

    def inline_formula(self, start: int) -> int | None:
        match = INLINE_TEX.match(self.text, start + 1)
        if not match:
            return None
        before, after = self.text[start - 1 : start], self.text[match.end() : match.end() + 2]
        return None if _is_price(before, match[1], after) else self.formula(start, match.end(), "$", "$")

    def delimited_formula(self, opening: str, start: int) -> int | None:
        closing = {"$$": "$$", r"\(": r"\)", r"\[": r"\]"}.get(opening) or opening.replace("begin", "end")
        if self.text.startswith(r"\[S:", start):
            return None
        ending = self.find(r"(?<!\\)(?:\\\\)*+" + re.escape(closing), start + len(opening))
        if not ending:
            if opening in (r"\(", r"\[") and self.lines[self.line_of(start)].text.strip(" >") != opening:
                return None  # Markdown's escape
            return self.formula(start, start + len(opening), opening, "") if self.starts_line(start) else None
        if opening == r"\[" and re.fullmatch(
            r"[^\s\\^_=+<>][^\\^_=+<>]*+\\\]", self.text[start + 2 : ending.end()]
        ):
            is_alone = self.starts_line(start) and self.text[ending.end() : ending.end() + 1] in ("", "\n")
            if not is_alone:
                return None  # \[sic\]
        return self.formula(start, ending.end(), opening, closing)

    def formula(self, start: int, end: int, opening: str, closing: str) -> int:
        if closing and opening.startswith(r"\begin"):
            tex = self.text[start:end]
        else:
            tex = self.text[start + len(opening) : end - len(closing)]
        if "\n" in tex and self.lines[self.line_of(start)].text.lstrip().startswith(">"):
            tex = re.sub(r"\n *(?:> ?)+", "\n", tex)
        formula = Formula(tex, opening not in ("$", r"\("), opening, closing, self.locate(start))
        return self.add(start, end, formula)


def _is_price(before: str, inside: str, after: str) -> bool:
    """Whether two dollar signs are money or shell variables, and not the ends of a formula."""
    if after[:1].isdigit() or after == "{=" or (before.isalpha() and inside[0].isdigit()):
        return True
    if inside[0].isspace() and inside[-1].isspace():
        return not re.search(r"\\[a-zA-Z]|\w[_^][\w{]", inside) or "|" in inside
    if inside[0].isspace() or (inside[-1].isspace() and not inside.endswith("\\ ")):
        return True
    if inside[0].isdigit() and inside[-1] in "([" and after[:1].strip():
        return True  # $5 ($x$ each)
    return inside[-1] in "/–:-" and after[:1].isalpha()
