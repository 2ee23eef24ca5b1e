"""Parsing the Markdown of one page, and of whatever it nests or includes."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tierbook.course.problems import Location
from tierbook.importing.book import Book, Dialect, Page, mapping
from tierbook.importing.nodes import MOST_NESTING, Node, walk
from tierbook.importing.parsing import BAR, as_nodes, parser

FRONT_MATTER = re.compile(
    r"\s*---[ \t]*\n(?=[ \t]*(?:#|[\w-]+[ \t]*:))(.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL
)
CODE_OR_MATHS = re.compile(r"`[^`\n]{1,500}`|(?<!\\)\$[^\s$][^$\n]{0,500}(?<![\s\\])\$(?!\d)")
LETTERED = re.compile(r"\(?[a-z][.)] ")
MOST_INCLUDES = 200

Locate = Callable[[int], Location]


class Reader:
    def __init__(self, book: Book, page: Page, dialect: Dialect) -> None:
        assert page.file
        self.book, self.page, self.dialect, self.folder = book, page, dialect, page.file.parent
        self._env: dict[str, Any] = {}
        self._depth = self._includes = 0

    def blocks(self, text: str, locate: Locate) -> list[Node]:
        text = (
            CODE_OR_MATHS.sub(lambda span: re.sub(r"(?<!\\)\|", BAR, span[0]), text) if "|" in text else text
        )
        nodes = as_nodes(parser(self.dialect).parse(text, self._env), locate)
        lines, kept = text.split("\n"), list[Node]()
        for last, node in zip([None, *nodes], nodes, strict=False):
            if node.kind == "code_block" and last and LETTERED.match(lines[last.options["line"]]):
                kept += self.blocks(node.text, self.below(node, 0))  # the rest of an item, as Pandoc reads it
            else:
                kept += [node, *self._overlong_rows(node, lines)]
        return kept

    def _overlong_rows(self, node: Node, lines: list[str]) -> Iterator[Node]:
        """Markdown drops the cells for which the header has no column."""
        for row in (each for each in walk([node]) if each.kind == "tr"):
            typed = lines[row.options["line"]].strip(" >")
            if len(re.split(r"(?<!\\)\|", typed.strip("| "))) > len(row.children):
                yield self.uncarried(row, typed.replace(BAR, "|"), "a row that is longer than its header")

    def inline(self, text: str, at: Node) -> list[Node]:
        tokens = parser(self.dialect).parseInline(" ".join(text.split()), self._env)
        return as_nodes(tokens, lambda line: at.location)

    def below(self, node: Node, lines: int) -> Locate:
        """Places in text that starts so many lines beneath the block `node`."""
        locate: Locate = node.options.get("locate") or (lambda line: node.location)
        return lambda line: locate(node.options.get("line", 0) + lines + line)

    def without_front_matter(self, text: str, locate: Locate) -> tuple[dict[str, Any], str]:
        """The text keeps its line numbers. Broken front matter stays in it."""
        found = FRONT_MATTER.match(text)
        matter = self.book.read_yaml(found[1], locate(1)) if found else None
        if not found or not isinstance(matter, dict):
            return {}, text
        return mapping(matter), "\n" * found[0].count("\n") + text[found.end() :]

    def file(self, file: Path) -> tuple[dict[str, Any], list[Node]]:
        path = self.book.locate(file).path
        matter, text = self.without_front_matter(
            self.book.read(file) or "", lambda line: Location(path, line + 1)
        )
        return matter, self.blocks(text, lambda line: Location(path, line + 1))

    def included(self, name: str) -> Path | None:
        self._includes += 1
        return self.book.find(name, self.folder, ("", "")) if self._includes <= MOST_INCLUDES else None

    @contextmanager
    def deeper(self) -> Iterator[bool]:
        """Gives whether there is room for another level."""
        self._depth += 1
        yield self._depth <= MOST_NESTING
        self._depth -= 1

    def uncarried(self, node: Node, typed: str, what: str, is_inline: bool = False) -> Node:
        """It stays in the page as it was typed, in code."""
        self.book.remark(node.location, f"{what} is not carried over, and shows as it was typed")
        return node.new("code_inline", typed) if is_inline else node.new("code", typed, language="text")

    def unshown(self, node: Node, typed: str, why: str) -> Node:
        """What the source's own website does not show either, or what Tierbook makes by itself."""
        self.book.remark(node.location, f"{why}, so this is kept as a comment")
        return node.new("comment", typed)
