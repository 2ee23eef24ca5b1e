"""Giving each line that Markdown sees its true place in the source file."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from tierbook.course.problems import Location
from tierbook.syntax.scanner.nodes import Line


def locate_lines(seen: Sequence[str], source: str, path: str, numbers: Sequence[int] = ()) -> list[Line]:
    """Front matter is gone from `seen`, and snippets or plugins may have changed the rest.

    Added lines take the place of the line that they replace. `numbers` gives the file's line for each line
    of `source`, where that was made from another kind of file.
    """
    original = source.split("\n")
    start = len(original) - len(seen)
    indices: list[int] = []
    if start >= 0 and original[start:] == list(seen):
        indices = list(range(start, len(original)))
    else:
        for _, old_start, old_end, new_start, new_end in SequenceMatcher(None, original, seen).get_opcodes():
            last = max(old_end - 1, 0)
            indices += (min(old_start + step, last) for step in range(new_end - new_start))
    return [
        Line(text, Location(path, numbers[min(index, len(numbers) - 1)] if numbers else index + 1))
        for text, index in zip(seen, indices, strict=True)
    ]
