"""Gives each job's outcome: from the cache while all that it depended on stands, or else from a worker."""

import json
import os
import threading
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, as_completed
from functools import cache
from pathlib import Path

from tierbook.course.settings import Settings
from tierbook.execution import installation, pools
from tierbook.execution.facts import PATH_KINDS, Fact, Kind, state
from tierbook.execution.jobs import Job, Outcome
from tierbook.execution.records import Record, read_transcript
from tierbook.execution.store import Store, digest


class Executor:
    """Lives across rebuilds; `begin_build` starts each one after the first."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._store = Store(settings.cache / "results")
        self._lock = threading.RLock()  # outcomes arrive, and start further jobs, on the pools' threads
        self._pools: dict[str, pools.ForkingPool | pools.SpawningPool] = {}
        self._context = b""
        self._environment: dict[str, str] = {}
        self._records: dict[str, Record] = {}
        self._in_use: set[str] = set()
        self._unsaved: deque[tuple[str, Record]] = deque()
        self._has_written = False
        self._is_closed = False
        self.begin_build()

    def begin_build(self) -> None:
        """Forget what files held, and which jobs were asked for."""
        settings = self._settings
        places = [
            os.path.relpath(p, settings.root) for p in (settings.docs, settings.figures, *settings.modules)
        ]
        context = json.dumps([installation.fingerprint(), places]).encode()
        environment = installation.worker_environment()
        if (context, environment) != (self._context, self._environment):
            self._close_pools()
        with self._lock:
            self._context, self._environment = context, environment
            self._earlier, self._records = self._records, {}
            self._states: dict[tuple[Kind, str], str] = {}
            self._confirmed: set[Fact] = set()
            self._outdated: set[str] = set()
            self._futures: dict[str, Future[Outcome]] = {}
            self._unfinished: dict[Future[Outcome], str] = {}
            self._waited = 0
            self._is_closed = False

    def submit(self, job: Job, after: Future[Outcome] | None = None) -> Future[Outcome]:
        """Never blocks. If `after` fails, the job is not run and gives that same outcome."""
        if after is None or (after.done() and not after.result().error):
            return self._start(job)
        future: Future[Outcome] = Future()
        self._unfinished[future] = job.title

        def follow(first: Future[Outcome]) -> None:
            last = first if first.result().error else self._start(job, counted=False)
            last.add_done_callback(lambda done: future.set_result(done.result()))

        after.add_done_callback(follow)
        return future

    def wait(
        self,
        progress: Callable[[int, int, str], None] = lambda done, total, title: None,
        only: Iterable[Future[Outcome]] | None = None,
    ) -> None:
        """Return when the jobs have finished, telling `progress` of each that was not in the cache."""
        unfinished = self._unfinished
        for future in as_completed(
            [each for each in (unfinished if only is None else only) if each in unfinished]
        ):
            self._save()
            self._waited += 1
            title = unfinished.pop(future)
            progress(self._waited, self._waited + len(unfinished), title)

    def is_current(self, job: Job) -> bool:
        """Whether the outcome that an earlier build had for this job still holds."""
        with self._lock:
            key = self._key(job)
            return self._find(key) is not None and key not in self._outdated

    def facts(self) -> set[Fact] | None:
        """All that this build's outcomes rest on, or None if some of that is not known."""
        with self._lock:
            return self._facts() if all(record.repeatable for record in self._records.values()) else None

    def dependencies(self) -> set[Path]:
        """The files and folders that this build's jobs read, listed or looked for."""
        subjects = {subject for kind, subject, _ in self._facts() if kind in PATH_KINDS}
        return {_absolute(self._settings.root, subject) for subject in subjects}

    def close(self) -> None:
        """End the workers and tidy the cache."""
        self._close_pools()
        self._save()
        if self._has_written:
            self._store.prune(self._in_use)
            for folder in ("bytecode", "templates"):
                Store(self._settings.cache / folder).prune()
            self._has_written = False

    def _save(self) -> None:
        """Not on a pool's thread: each system call there waits for the busy build, and stalls workers."""
        while self._unsaved:
            key, record = self._unsaved.popleft()
            self._store.write(key, record.encode())
            self._has_written = True

    def _facts(self) -> set[Fact]:
        with self._lock:
            return set().union(*(record.facts for record in self._records.values()))

    def _key(self, job: Job) -> str:
        return digest(self._context + job.encoded)

    def _start(self, job: Job, counted: bool = True) -> Future[Outcome]:
        key = self._key(job)
        with self._lock:
            if key in self._futures:
                return self._futures[key]
            future = self._futures[key] = Future()
            if record := self._find(key):
                future.set_result(record.outcome)
                return future
            if counted:
                self._unfinished[future] = job.title
            records = self._records

            def finish(transcript: bytes) -> None:
                record = read_transcript(transcript, self._settings)
                with self._lock:
                    records[key] = record
                # A failure may be the machine's, so only this executor remembers it.
                if record.repeatable and not record.outcome.error:
                    self._unsaved.append((key, record))
                future.set_result(record.outcome)

            if self._is_closed:
                finish(b"")
            else:
                self._pool(_warmth(job)).run(job.encoded, finish)
            return future

    def _find(self, key: str) -> Record | None:
        if key in self._records:
            return self._records[key]
        self._in_use.add(key)
        record = self._earlier.get(key)
        if record is None or not self._holds(record):
            if record is not None:
                self._outdated.add(key)
            data = self._store.read(key)
            record = Record.decode(data) if data else None
            if record is None or not self._holds(record):
                self._outdated.add(key)
                return None
        self._records[key] = record
        return record

    def _holds(self, record: Record) -> bool:
        for fact in record.facts - self._confirmed:
            kind, subject, noted = fact
            if (kind, subject) not in self._states:
                self._states[kind, subject] = state(kind, subject, self._settings.root, self._environment)
            if self._states[kind, subject] != noted:
                return False
            self._confirmed.add(fact)
        return record.repeatable

    def _pool(self, warmth: str) -> pools.ForkingPool | pools.SpawningPool:
        if warmth not in self._pools or not self._pools[warmth].is_open:
            pool = pools.ForkingPool if pools.CAN_FORK else pools.SpawningPool
            self._pools[warmth] = pool(warmth, self._settings, self._environment)
        return self._pools[warmth]

    def _close_pools(self) -> None:
        with self._lock:
            self._is_closed = True
        while self._pools:
            self._pools.popitem()[1].close()


@cache
def _absolute(root: Path, subject: str) -> Path:
    return Path(os.path.normpath(root / subject))


def _warmth(job: Job) -> str:
    """What the job's parent has imported. It follows from the job alone, so it never changes a result."""
    if job.function.startswith("tierbook.execution.notebooks"):
        return "notebooks"
    if job.function.startswith("tierbook.execution.figures") or b"matplotlib" in job.encoded:
        return "figures"
    return "python"
