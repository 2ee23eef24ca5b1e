"""Giving each line that Markdown sees its true place in the source file."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher, get_close_matches

from tierbook.course.problems import Location
from tierbook.syntax.scanner.nodes import Line

NEARBY = 30  # changed lines on either side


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
        indices = list(_align(original, seen))
    return [
        Line(text, Location(path, numbers[min(index, len(numbers) - 1)] if numbers else index + 1))
        for text, index in zip(seen, indices, strict=True)
    ]


def _align(original: list[str], seen: Sequence[str]) -> Iterator[int]:
    changes = SequenceMatcher(None, original, seen).get_opcodes()
    gone = [index for kind, start, end, _, _ in changes if kind != "equal" for index in range(start, end)]
    for kind, old_start, old_end, new_start, new_end in changes:
        # A template may have filled in part of a line, and dropped or repeated its neighbours.
        nearest = bisect_left(gone, old_start)
        nearby = gone[max(0, nearest - NEARBY) : nearest + NEARBY] if kind != "equal" else []
        rewritten = {original[index][:200]: index for index in nearby if "{{" in original[index]}
        for step, text in enumerate(seen[new_start:new_end]):
            alike = get_close_matches(text[:200], rewritten, n=1, cutoff=0.5) if rewritten else []
            yield rewritten[alike[0]] if alike else min(old_start + step, max(old_end - 1, 0))
