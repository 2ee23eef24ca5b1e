"""An author's mistakes, each at the true line of its source file."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches


@dataclass(frozen=True, order=True)
class Location:
    path: str  # relative to the course's root, with forward slashes
    line: int

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"


@dataclass(frozen=True, order=True)
class Problem:
    location: Location
    message: str  # one line: what is wrong, and what would mend it
    detail: str = ""  # further lines, such as a traceback

    def __str__(self) -> str:
        return f"{self.location}: {' '.join(self.message.split())}"


def near_match(name: str, known: Iterable[str]) -> str:
    """The end of a message, `; did you mean 'x'?`, or nothing where no known name is close."""
    by_fold = {candidate.casefold(): candidate for candidate in sorted(known)}
    matches = get_close_matches(name[:100].casefold(), by_fold, n=1, cutoff=0.5 if len(name) < 4 else 0.7)
    return f"; did you mean '{by_fold[matches[0]]}'?" if matches else ""
