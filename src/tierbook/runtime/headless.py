"""Running requests in the readers' own Python, under Deno, with no browser."""

import json
import math
import os
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Timer
from typing import Any

from deno import find_deno_bin

from tierbook.course.settings import Settings
from tierbook.runner.errors import Error
from tierbook.runner.protocol import Json
from tierbook.runtime.site import ASSETS, Pack

START_LIMIT = 120  # seconds
# Two platforms round sums and functions differently in the last digits, and noise near zero differs wholly.
RELATIVE_TOLERANCE = 1e-9
ABSOLUTE_TOLERANCE = 1e-12


class StartFailure(Exception):
    """The readers' Python could not be started on this machine."""


def run_requests(settings: Settings, pack: Pack, requests: Sequence[Json]) -> list[Json]:
    """Each request's response. One that hangs or kills Python gets an error, and the rest still run."""
    return list(responses(settings, pack, requests))


def responses(settings: Settings, pack: Pack, requests: Sequence[Json]) -> Iterator[Json]:
    """The same, each as soon as it is known."""
    pending = list(reversed(requests))
    with tempfile.TemporaryDirectory() as name:
        write_paths(pack, Path(name))
        while pending:
            with Python(Path(name), pack) as python:
                while pending and python.is_alive:
                    yield python.ask(pending.pop(), settings.reader_time_limit)


def write_paths(pack: Pack, folder: Path) -> None:
    assets = {}
    for site_path, content in pack.files.items():
        name = site_path.rpartition("/")[2]
        assets[name] = str(content if isinstance(content, Path) else folder / name)
        if isinstance(content, bytes):
            (folder / name).write_bytes(content)
    data = {path: str(file) for path, file in pack.data_files.items()}
    (folder / "paths.json").write_text(json.dumps({"assets": assets, "data": data}), "utf-8")


class Python:
    """One Deno process, which may read files and do nothing else."""

    def __init__(self, folder: Path, pack: Pack) -> None:
        if pack.python is None:
            raise StartFailure("this site was packed without Python")
        flags = ["--quiet", "--no-config", "--no-prompt", "--allow-read"]
        arguments = [str(ASSETS / "headless.js"), str(folder), pack.python.rpartition("/")[2]]
        self._log = folder / "log"
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(
                [find_deno_bin(), "run", *flags, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                env={**os.environ, "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"},
            )
        self.is_alive = True
        self._timed_out = False

    def __enter__(self) -> "Python":
        if not self._exchange(b"", START_LIMIT):
            self.__exit__()
            raise StartFailure(f"the readers' Python did not start: {self._log.read_text('utf-8')[-2000:]}")
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.communicate()

    def ask(self, request: Json, time_limit: float) -> Json:
        if line := self._exchange(json.dumps(request).encode() + b"\n", time_limit):
            response: Json = json.loads(line)
            return response
        if self._timed_out:
            message = f"it ran past the readers' time limit of {time_limit:g} seconds"
            return {"error": Error(type="TimeoutError", message=message, frames=[])}
        return {"error": Error(type="SystemError", message="it crashed the readers' Python", frames=[])}

    def _exchange(self, line: bytes, time_limit: float) -> bytes:
        """The reply, or nothing if Python has died or been ended."""
        assert self._process.stdin and self._process.stdout
        timer = Timer(time_limit, self._time_out)
        timer.start()
        try:
            with suppress(BrokenPipeError):
                self._process.stdin.write(line)
                self._process.stdin.flush()
            reply: bytes = self._process.stdout.readline()
        finally:
            timer.cancel()
        whole = reply.endswith(b"\n")
        self.is_alive = whole and not self._timed_out
        return reply if whole else b""

    def _time_out(self) -> None:
        self._timed_out = True
        self._process.kill()


def differences(built: Json, browser: Json) -> list[str]:
    """How the browser's response departs from the build's, one clause for each of its `answers`."""
    if "error" in browser and "error" not in built:
        error = browser["error"]
        return [f"it fails in the readers' Python with {error['type']}: {error['message']}"]
    ours, theirs = by_name(built.get("answers", {})), by_name(browser.get("answers", {}))
    return [
        f"{name} is {ours.get(name)!r} in the build, but {theirs.get(name)!r} in the readers' Python"
        for name in ours | theirs
        if not agree(ours.get(name), theirs.get(name))
    ]


def by_name(answers: dict[str, Any] | list[Any]) -> dict[str, Any]:
    if isinstance(answers, dict):
        return answers
    return {f"answer {number}": answer for number, answer in enumerate(answers, 1)}


def agree(ours: Any, theirs: Any) -> bool:
    match ours, theirs:
        case (float(), float() | int()) | (int(), float()):
            close = math.isclose(ours, theirs, rel_tol=RELATIVE_TOLERANCE, abs_tol=ABSOLUTE_TOLERANCE)
            return close or (math.isnan(ours) and math.isnan(theirs))
        case list(), list():
            return len(ours) == len(theirs) and all(map(agree, ours, theirs))
        case dict(), dict():
            return ours.keys() == theirs.keys() and all(agree(ours[key], theirs[key]) for key in ours)
    return bool(ours == theirs)
