"""Notes what a job depends on, as it happens: a job that hangs has dependencies too."""

import glob
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

from tierbook.execution import facts
from tierbook.execution.installation import library_prefixes
from tierbook.execution.worker.course import Course

# After any of these, there is no knowing what the result came from.
_ESCAPES = frozenset(
    [
        "subprocess.Popen",
        "os.system",
        "os.exec",
        "os.fork",
        "os.forkpty",
        "os.posix_spawn",
        "os.spawn",
        "os.startfile",
        "_winapi.CreateProcess",
        "_posixsubprocess.fork_exec",
        "socket.connect",
        "socket.getaddrinfo",
    ]
)
_EVENTS = _ESCAPES | {"open", "os.listdir", "os.scandir", "os.mkdir", "sqlite3.connect"}
# Compiled libraries that leave opening data files to Python. Any other may open them unseen.
_TRANSPARENT = sys.stdlib_module_names | frozenset(
    [
        "numpy",
        "scipy",
        "matplotlib",
        "mpl_toolkits",
        "pandas",
        "PIL",
        "contourpy",
        "kiwisolver",
        "fontTools",
        "statsmodels",
        "sklearn",
        "markupsafe",
        "yaml",
        "zmq",
        "tornado",
        "psutil",
        "charset_normalizer",
    ]
)
_SYSTEM = ("/dev/", "/proc/", "/sys/")


class Watcher:
    def __init__(self, say: Callable[..., None]) -> None:
        self._say = say
        self._ignored = (*library_prefixes(), *_SYSTEM)
        self._environment = dict(os.environ)
        self._stamps: dict[tuple[facts.Kind, str], object] = {}
        self._made: set[str] = set()
        self._is_watching = False
        self._thread = threading.local()
        self._wrap_silent_calls()

    def prepare(self, course: Course) -> None:
        self._course, self._root = course, f"{course.root}{os.sep}"
        self._warm_modules = frozenset(sys.modules)

    def start(self) -> None:
        sys.addaudithook(self._audit)
        self._is_watching = True

    def stop(self) -> None:
        self._is_watching = False

    def finish(self) -> None:
        if any(_is_opaque(name) for name in sys.modules.keys() - self._warm_modules):
            self.note("data", self._course.docs)
        self.stop()
        if any(_stamp(kind, path) != stamp for (kind, path), stamp in self._stamps.items() if stamp):
            self._say("unrepeatable")
        # What it wrote in the course must still be there for the job to count as done.
        for path in sorted(self._made):
            if path.startswith(self._root):
                self._report("content", path)

    @contextmanager
    def paused(self) -> Iterator[None]:
        was_paused = getattr(self._thread, "is_paused", False)
        self._thread.is_paused = True
        try:
            yield
        finally:
            self._thread.is_paused = was_paused

    def note(self, kind: facts.Kind, target: object) -> None:
        path = self._path(target)
        if path is None or (kind, path) in self._stamps or path in self._made:
            return
        with self.paused():
            if not path.startswith(self._root) and str(Path(path).parent) in self._made:
                return
            self._stamps[kind, path] = _stamp(kind, path)
            self._report(kind, path)

    def _is_active(self) -> bool:
        return self._is_watching and not getattr(self._thread, "is_paused", False)

    def _path(self, target: object) -> str | None:
        if not self._is_active() or not isinstance(target, str | bytes | os.PathLike):
            return None
        path = os.path.abspath(os.fsdecode(target))  # noqa: PTH100 - `resolve` would hide a link that changes
        return None if f"{path}{os.sep}".startswith(self._ignored) else path

    def _report(self, kind: facts.Kind, path: str) -> None:
        root = self._course.root
        if f"{path}{os.sep}".startswith(self._root):
            subjects = [path[len(self._root) :].replace(os.sep, "/") or "."]
        elif kind == "presence" and self._root.startswith(path.rstrip(os.sep) + os.sep):
            subjects = []  # resolving any path looks at the folders above the course
        elif Path(path).parts[:2] == root.parts[:2]:
            # The code may have named it from the course, and then a moved course means another file.
            subjects = [path, os.path.relpath(path, root)]
        else:
            subjects = [path]
        for subject in subjects:
            self._say("fact", kind, subject, facts.state(kind, subject, root, self._environment))

    def _note_variable(self, kind: facts.Kind, name: str) -> None:
        if self._is_active() and (kind, name) not in self._stamps:
            self._stamps[kind, name] = None
            self._say("fact", kind, name, facts.state(kind, name, self._course.root, self._environment))

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event not in _EVENTS or not self._is_active():
            return
        if event in _ESCAPES:
            self._say("unrepeatable")
        elif event in ("os.listdir", "os.scandir"):
            self.note("listing", arguments[0] or ".")
        elif event == "os.mkdir" or (event == "open" and arguments[2] & (os.O_TRUNC | os.O_EXCL)):
            if path := self._path(arguments[0]):
                self._made.add(path)
        else:
            self.note("content", arguments[0])

    def _wrap_silent_calls(self) -> None:
        """Python has no audit event for looking at a file or a variable."""

        def wrap(owner: object, name: str, note: Callable[..., None]) -> None:
            original = getattr(owner, name)

            @wraps(original)
            def noting(*arguments: Any, **options: Any) -> Any:
                if self._is_watching:
                    note(*arguments, *options.values())
                return original(*arguments, **options)

            setattr(owner, name, noting)
            for abilities in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
                if original in abilities:
                    abilities.add(noting)

        # On Windows the tests in `os.path` do not go through `os.stat`.
        for owner, names in (
            (os, ("stat", "lstat", "access")),
            (os.path, ("exists", "lexists", "isfile", "isdir")),
        ):
            for name in names:
                wrap(owner, name, lambda path, *rest: self.note("presence", path))
        # Python 3.13's `Path.glob` took its own copy of `lstat` before we came.
        globber: Any = vars(glob).get("_StringGlobber")
        if hasattr(globber, "lstat"):
            globber.lstat = staticmethod(os.lstat)
        wrap(
            type(os.environ),
            "__getitem__",
            lambda _, name: self._note_variable("variable", os.fsdecode(name)),
        )
        wrap(type(os.environ), "__iter__", lambda _: self._note_variable("variables", ""))


def _stamp(kind: facts.Kind, path: str) -> object:
    """What differs if a file was edited while the job ran, even if it was then put back."""
    if kind != "content":
        return None
    try:
        status = os.stat(path)  # noqa: PTH116
    except (OSError, ValueError):
        return "absent"
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _is_opaque(module: str) -> bool:
    spec = getattr(sys.modules.get(module), "__spec__", None)
    if spec is None or not (spec.origin or "").endswith(tuple(EXTENSION_SUFFIXES)):
        return False
    return spec.name.partition(".")[0] not in _TRANSPARENT
