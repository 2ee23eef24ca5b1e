"""A page's code on its way through the workers, and its errors on their way back to true lines."""

from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from tierbook.course.problems import Location, Problem
from tierbook.execution.executor import Executor
from tierbook.execution.jobs import Job, Outcome
from tierbook.runner.errors import Error, Frame
from tierbook.syntax.scanner.nodes import Snippet

RUNNER = "tierbook.runner.protocol:handle"
PROSE_ACTIONS = ("values.evaluate", "tables.rows")


@dataclass(eq=False)
class Task:
    location: Location
    code: Mapping[str, Snippet] = field(default_factory=dict)  # by role
    request: dict[str, Any] | None = None  # for the runner; complete once the whole page has been read
    job: Job | None = None
    future: Future[Outcome] | None = None

    @property
    def is_for_readers(self) -> bool:
        """Whether readers' Python runs this code too, and not just the build."""
        return self.request is not None and self.request["action"] not in PROSE_ACTIONS

    @property
    def outcome(self) -> Outcome:
        assert self.future is not None
        return self.future.result()


class Tasks:
    def __init__(self, executor: Executor) -> None:
        self.executor = executor
        self.setup: dict[str, Snippet] = {}
        self.build_only: set[str] = set()  # roles of the setup that readers never get
        self.all: list[Task] = []
        # Runs the setup before the other requests, so that a setup which hangs does so only once.
        self.gate: Task | None = None

    def add_setup(self, snippet: Snippet) -> str:
        role = f"setup {len(self.setup) + 1}"
        self.setup[role] = snippet
        return role

    def readers_setup(self) -> list[Snippet]:
        """A fence for the build alone is left empty, so that the others keep their roles."""
        return [
            Snippet("", snippet.location) if role in self.build_only else snippet
            for role, snippet in self.setup.items()
        ]

    def request(self, action: str, location: Location, code: Mapping[str, Snippet], **options: Any) -> Task:
        sources = {role: snippet.source for role, snippet in code.items()}
        self.all.append(Task(location, code, {"action": action, "code": sources, **options}))
        return self.all[-1]

    def submit(self, job: Job, location: Location, code: Mapping[str, Snippet]) -> Task:
        self.all.append(Task(location, code, job=job, future=self.executor.submit(job)))
        return self.all[-1]

    def start(self) -> None:
        """Send the requests, now that every setup fence is known."""
        if self.gate:
            self.send(self.gate)
        for task in self.all:
            if not task.future:
                self.send(task, self.gate.future if self.gate else None)

    def send(self, task: Task, after: Future[Outcome] | None = None) -> None:
        assert task.request is not None
        setup = self.readers_setup() if task.is_for_readers else self.setup.values()
        task.request = {**task.request, "setup": [snippet.source for snippet in setup]}
        task.job = Job(RUNNER, task.request, str(task.location))
        task.future = self.executor.submit(task.job, after)

    def outcome(self, task: Task) -> Outcome:
        gate = self.gate
        if gate and self.was_skipped(task) and (error := gate.outcome.error) and role_of(error) in gate.code:
            self.send(task)  # A value hung, which is no reason to skip the rest.
        return task.outcome

    def was_skipped(self, task: Task) -> bool:
        return self.gate is not None and task is not self.gate and task.outcome is self.gate.outcome

    def problem(self, error: Error, task: Task, context: str = "") -> Problem:
        """An error at the page's own line, with the way from there to where it was raised."""
        trail: list[tuple[Location, Frame]] = []
        in_page = []
        for frame in error["frames"]:
            role = frame["file"][1:-1]
            if snippet := task.code.get(role) or self.setup.get(role):
                in_page.append(snippet.locate(frame["line"]))
                trail.append((in_page[-1], frame))
            elif self._is_authors(frame["file"]):
                trail.append((Location(frame["file"], frame["line"]), frame))
        location = in_page[0] if in_page else task.location
        is_ours = error["type"] in ("", "UnshowableError")
        message = error["message"] if is_ours else f"{error['type']}: {error['message']}".rstrip(": ")
        if trail and not error["message"]:
            message += f" in '{trail[-1][1]['text']}'"
        if trail and trail[-1][0] != location:
            message += f" (at {trail[-1][0]})"
        detail = "\n".join(
            f"line {place.line} of {place.path}: {frame['text']}" for place, frame in trail[-20:]
        )
        return Problem(location, context + message[:1000], detail if len(trail) > 1 else "")

    @staticmethod
    def _is_authors(file: str) -> bool:
        """Workers name the author's files relative to the course."""
        return not (file.startswith(("<", "/", "\\")) or file[1:2] == ":")


def role_of(error: Error) -> str | None:
    """The piece of the page's code that was running when `error` came."""
    files = (frame["file"] for frame in error["frames"])
    return next((file[1:-1] for file in files if file.startswith("<")), None)
