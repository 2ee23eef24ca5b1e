"""Which headings open a level."""

import re

from tierbook.course.settings import Settings
from tierbook.course.words import english
from tierbook.syntax.scanner.nodes import Heading

LEVEL = re.compile(
    r"L([123])(?:(?:[\s:.·–—：．。、・－-]+[(（]?|（)([^{}]*?)[)）]?)?\s*(?:\{:? *#([\w-]+) *\})?"
)


def read_level(heading: Heading, settings: Settings) -> tuple[int, str | None] | None:
    """The level that a heading opens, and any id that the author gave it."""
    match = LEVEL.fullmatch(heading.text) if heading.rank == 2 and len(heading.text) < 200 else None
    if not match:
        return None
    level = int(match[1])
    names = ("", settings.levels[level - 1].name, english()[f"level.{level}.name"])
    return (level, match[3]) if (match[2] or "").casefold() in map(str.casefold, names) else None
