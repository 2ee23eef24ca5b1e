"""One job, in a process that ends with it."""

import faulthandler
import gc
import json
import os
import random
import sys
from importlib import import_module
from typing import Any, ClassVar, NoReturn

from tierbook.execution.worker.course import Course
from tierbook.execution.worker.imports import CourseFinder
from tierbook.execution.worker.watch import Watcher
from tierbook.runner.errors import describe


class Sandbox:
    """Keeps jobs from affecting each other and makes them repeatable. It is no defence against malice."""

    current: ClassVar["Sandbox"]  # for jobs' functions, which are given only their payload

    def __init__(self) -> None:
        self.watcher = Watcher(self._say)
        self._transcript = self._pulse = -1
        Sandbox.current = self

    def prepare(self, course: Course) -> None:
        """Do what is the same for every job, once the libraries are warm."""
        self.course = course
        self.finder = CourseFinder(course, self.watcher)
        self.finder.install()
        self.watcher.prepare(course)
        sys.argv[:] = [""]
        _seed()

    def run(self, job: bytes, transcript: int, pulse: int) -> NoReturn:
        """The parent waits on `pulse`: a byte asks for more time, and its closing says that we have ended."""
        self._transcript, self._pulse = transcript, pulse
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._detach)
        faulthandler.enable(transcript, all_threads=False)
        self._start_watchdog()
        random.seed(0)  # forking reseeds it
        gc.set_threshold(50_000)
        gc.enable()
        try:
            function, payload = json.loads(job)
            module, name = function.split(":")
            os.chdir(self.course.docs)
            self.watcher.start()
            result = json.dumps(["result", getattr(import_module(module), name)(payload)])
        except BaseException as error:
            result = json.dumps(["result", {"error": describe(error)}])
        self.watcher.finish()
        faulthandler.cancel_dump_traceback_later()
        self._write(f"{result}\n".encode())
        os._exit(0)

    def restart_clock(self) -> None:
        """Allow the whole time limit again."""
        os.write(self._pulse, b".")
        self._start_watchdog()

    def _start_watchdog(self) -> None:
        """It is a C thread, so no `except` or busy library can stop it from naming the line that hangs."""
        faulthandler.dump_traceback_later(self.course.time_limit, file=self._transcript, exit=True)

    def _say(self, *message: Any) -> None:
        self._write(f"{json.dumps(message)}\n".encode())

    def _write(self, data: bytes) -> None:
        rest = memoryview(data)
        while rest:
            rest = rest[os.write(self._transcript, rest) :]

    def _detach(self) -> None:
        """A process that the job forks must neither speak for it nor keep it alive."""
        self.watcher.stop()
        for descriptor in (self._transcript, self._pulse):
            os.dup2(2, descriptor)


def _seed() -> None:
    import numpy

    numpy.random.seed(0)
    # This is where `default_rng()` gets its seed when given none.
    vars(numpy.random.bit_generator)["randbits"] = random.Random(0).getrandbits
