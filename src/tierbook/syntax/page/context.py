"""What every page of one build shares."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tierbook.authors_python.workers import AuthorsPython
from tierbook.course.outline import Chapters
from tierbook.course.settings import Settings
from tierbook.course.sources import Bibliography
from tierbook.jobs.executor import Executor
from tierbook.syntax.tex import Typesetter


@dataclass
class BuildContext:
    settings: Settings
    executor: Executor[AuthorsPython]
    bibliography: Bibliography
    typesetter: Typesetter
    chapters: Chapters
    requirement_for: Callable[[str], str | Path | None]  # a module, on a reader's own computer
