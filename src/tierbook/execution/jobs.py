"""What is asked of a worker, and what comes back."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tierbook.runner.errors import Error


@dataclass(frozen=True)
class Job:
    """A call of `function` (`package.module:name`) on `payload`, giving a JSON dictionary.

    The payload is the cache key, so it holds no line number and no path of this machine.
    """

    function: str
    payload: dict[str, Any]
    title: str = ""  # for progress; not part of the key

    @cached_property
    def encoded(self) -> bytes:
        return json.dumps([self.function, self.payload]).encode()


@dataclass(frozen=True)
class Outcome:
    """Either a value or an error. A job fails if it raises, hangs, dies or returns `{"error": Error}`.

    The error has the author's frames only: `<role>`, or a path relative to the course's root.
    """

    value: dict[str, Any] | None
    error: Error | None = None
    data_files: tuple[str, ...] = ()  # the course's files that it read, but for modules, from `docs/`
