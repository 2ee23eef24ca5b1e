"""A finished job: its outcome, and the facts under which that outcome holds."""

import json
import linecache
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tierbook.course.settings import Settings
from tierbook.execution.facts import Fact
from tierbook.execution.installation import library_prefixes
from tierbook.execution.jobs import Outcome
from tierbook.runner.errors import Error, Frame

_DUMPED_FRAME = re.compile(rb'  File "(.*)", line (\d+) in (.*?)\r?')
_NOT_ROLES = ("<frozen ", "<string>", "<unknown>", "<decorator-gen", "<__array_function__")


@dataclass(frozen=True)
class Record:
    outcome: Outcome
    facts: frozenset[Fact]
    repeatable: bool = True  # false where the facts may not be all that it depended on

    def encode(self) -> bytes:
        return json.dumps([self.outcome.value, self.outcome.data_files, sorted(self.facts)]).encode()

    @classmethod
    def decode(cls, data: bytes) -> "Record":
        value, data_files, facts = json.loads(data)
        return cls(Outcome(value, None, tuple(data_files)), frozenset(map(tuple, facts)))


def read_transcript(transcript: bytes, settings: Settings) -> Record:
    """Make a record of what a job's process wrote: lines of JSON and, if it hung or crashed, a stack dump."""
    noted: list[Fact] = []
    repeatable, value, dump = True, None, []
    for line in transcript.split(b"\n")[:-1]:
        if not line.startswith(b"["):
            dump.append(line)
            continue
        match _message(line):
            case ["fact", kind, subject, state]:
                noted.append((kind, subject, state))
            case ["unrepeatable"]:
                repeatable = False
            case ["result", result]:
                value = result
    if value is None:
        value = {"error": _sudden_end(dump, settings.time_limit)}
        repeatable = repeatable and value["error"]["type"] == "TimeoutError"
    read = {subject for kind, subject, _ in noted if kind == "content"}
    facts = frozenset(fact for fact in noted if fact[0] != "presence" or fact[1] not in read)
    data_files = _data_files(facts, settings)
    if value.get("error"):
        return Record(
            Outcome(None, _for_author(value["error"], settings.root), data_files), facts, repeatable
        )
    return Record(Outcome(value, None, data_files), facts, repeatable)


def _message(line: bytes) -> Any:
    try:
        return json.loads(line)
    except ValueError:  # The watchdog may break in at any byte.
        return ["unrepeatable"]


def _data_files(facts: frozenset[Fact], settings: Settings) -> tuple[str, ...]:
    read = {
        Path(os.path.normpath(settings.root / subject))
        for kind, subject, state in facts
        if kind == "content" and state.startswith("file")
    }
    docs = settings.docs
    not_data = (*settings.modules, settings.cache, settings.root / ".cache")
    own = (
        path
        for path in read
        if (path.is_relative_to(docs) or path.is_relative_to(settings.root))
        and not any(path.is_relative_to(place) for place in not_data)
    )
    return tuple(sorted(Path(os.path.relpath(path, docs)).as_posix() for path in own))


def _sudden_end(dump: list[bytes], time_limit: float) -> Error:
    frames: list[Frame] = []
    for line in dump:
        if line.startswith((b"Thread ", b"Current thread ")):
            frames.clear()  # the main thread comes last
        elif found := _DUMPED_FRAME.fullmatch(line):
            file, number, function = (re.sub(rb"\\(?![xuU][0-9a-f]{2})", rb"\\\\", g) for g in found.groups())
            name = file.decode("unicode_escape", "replace")
            linecache.checkcache(name)
            text = linecache.getline(name, int(number)).strip()
            frames.append(
                Frame(file=name, line=int(number), function=function.decode("unicode_escape"), text=text)
            )
    if any(line.startswith(b"Timeout") for line in dump):
        message = f"still running after {time_limit:g} s; look for an endless loop, or raise `time_limit`"
        return Error(type="TimeoutError", message=message, frames=frames[::-1])
    cause = dump[0].decode(errors="replace").strip() if dump else "it exited, or ran out of memory"
    return Error(type="SystemError", message=f"Python ended with no result ({cause})", frames=frames[::-1])


def _for_author(error: Error, root: Path) -> Error:
    """The error with the author's frames only, and no path of this machine."""
    frames = []
    for frame in error["frames"]:
        file = frame["file"]
        if file.startswith("<"):
            if not file.startswith(_NOT_ROLES):
                frames.append(frame)
        elif Path(file).is_absolute() and not file.startswith(library_prefixes()):
            frames.append({**frame, "file": Path(os.path.relpath(file, root)).as_posix()})
    message = error["message"].replace(f"{root}{os.sep}", "")
    return {**error, "message": message + _unlisted_module(message, root), "frames": frames}


def _unlisted_module(message: str, root: Path) -> str:
    missing = re.fullmatch(r"No module named '(\w+)'", message)
    entries = (f"src/{missing[1]}.py", f"src/{missing[1]}") if missing else ()
    return next(
        (f"; add {entry} to the plugin's `modules`" for entry in entries if (root / entry).exists()), ""
    )
