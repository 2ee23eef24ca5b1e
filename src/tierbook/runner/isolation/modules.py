"""Modules: the course's are imported afresh for each run, and libraries get their names back after it."""

import builtins
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from operator import is_
from types import ModuleType
from typing import Any

Names = dict[str, Any]


@contextmanager
def fresh_course_modules(course: Collection[str]) -> Iterator[None]:
    def take_out() -> dict[str, ModuleType]:
        names = [name for name in sys.modules if name.partition(".")[0] in course]
        return {name: sys.modules.pop(name) for name in names}

    others = take_out()  # A live plot may hold these, and must not see the reader's changes either.
    try:
        yield
    finally:
        take_out()
        sys.modules.update(others)


@contextmanager
def restored_libraries(course: Collection[str], imports: set[tuple[str, int]]) -> Iterator[None]:
    """`imports` gains the module and line of each import statement that the course's modules carry out."""
    saved: dict[str, tuple[ModuleType, Names]] = {}
    real_import = builtins.__import__

    def save(names: Iterable[str]) -> None:
        for name in names:
            module = sys.modules[name]
            if name not in saved and type(module) is ModuleType and name.partition(".")[0] not in course:
                saved[name] = (module, vars(module).copy())

    def noting_import(name: str, globals: Any = None, *rest: Any, **named: Any) -> ModuleType:
        importer = (globals or {}).get("__name__") or ""
        if importer.partition(".")[0] in course:
            imports.add((importer, sys._getframe(1).f_lineno))
        module = real_import(name, globals, *rest, **named)
        if importer in ("__main__", "") or importer.partition(".")[0] in course:
            save(_within_reach(name.partition(".")[0]))
        return module

    save(["sys"])
    path = sys.path.copy()
    builtins.__import__ = noting_import
    try:
        yield
    finally:
        builtins.__import__ = real_import
        for name, (module, names) in saved.items():
            _restore(vars(module), names)
            sys.modules[name] = module
        sys.path[:] = dict.fromkeys([*path, *sys.path])  # A package fetched during the run stays in reach.


class RestoredBuiltins:
    """A class, because `contextmanager` itself needs the builtins to work."""

    def __enter__(self) -> None:
        self.saved = vars(builtins).copy()

    def __exit__(self, *error: object) -> None:
        live = builtins.__dict__
        live.update(self.saved)
        for name in live.keys() - self.saved.keys():
            del live[name]


def _within_reach(package: str) -> list[str]:
    """The modules that importing `package` hands to a program. Saving all would be most of a short run."""
    if package in ("sys", "importlib"):
        return list(sys.modules)
    inner = f"{package}."
    return [name for name in sys.modules if name == package or (name.startswith(inner) and "._" not in name)]


def _restore(live: Names, saved: Names) -> None:
    if len(live) < len(saved) or not all(map(is_, live.values(), saved.values())):
        # Private names are a library's own state, such as what it loads on first use.
        live.update({name: value for name, value in saved.items() if not name.startswith("_")})
