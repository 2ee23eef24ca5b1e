"""Whatever readers' code imports must exist in the readers' Python."""

import ast
import os
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from importlib.util import resolve_name
from pathlib import Path
from typing import NamedTuple

from tierbook.course.problems import Location
from tierbook.course.settings import Settings
from tierbook.syntax.page.output import Output
from tierbook.syntax.scanner.nodes import Snippet

PUBLISHED_PARTS = ("plot", "runner")  # of the package `tierbook`
CATCHES_MISSING = {"ImportError", "ModuleNotFoundError", "Exception", "BaseException"}


class Import(NamedTuple):
    name: str  # `from a import b` gives `a.b`; a relative name starts with dots
    line: int
    in_function: bool


def check_imports(out: Output, code: Iterable[Snippet], executed: Collection[Sequence[object]] = ()) -> None:
    """Report what is missing for `code`, the page's setup, and the course modules that they import.

    A module's function may import what only figures need, so such an import counts only if it is in
    `executed`, as the module's name and the line.
    """
    waiting = [
        (found.name, snippet.locate(found.line))
        for snippet in (*out.draft.tasks.readers_setup(), *code)
        for found in _imports(snippet.source)
    ]
    homes = {module.stem: module.parent for module in out.settings.modules}
    seen: set[str] = set()
    while waiting:
        name, location = waiting.pop()
        parts = name.split(".")
        if parts[0] not in homes:
            _check_library(out, parts, location)
            continue
        for module in {".".join(parts[:count]) for count in range(1, len(parts) + 1)} - seen:
            seen.add(module)
            waiting += _module_imports(out.settings, homes[parts[0]], module, executed)


def course_modules(settings: Settings) -> list[str]:
    return sorted(module.stem for module in settings.modules)


def _check_library(out: Output, parts: list[str], location: Location) -> None:
    top = parts[0]
    if top == "tierbook" and len(parts) > 1 and parts[1] not in PUBLISHED_PARTS:
        out.problem(location, f"the readers' Python has no 'tierbook.{parts[1]}'; it has 'tierbook.plot'")
    elif top and top not in out.course.importable:
        advice = "add its package to the plugin's `packages`, or its file to `modules`"
        if top in sys.stdlib_module_names:
            advice = "browsers cannot run it, so do without"
        elif top == "matplotlib":
            advice = "plot with 'tierbook.plot', or draw this in a figure script"
        out.problem(location, f"the readers' Python has no module '{top}'; {advice}")


def _module_imports(
    settings: Settings, home: Path, module: str, executed: Collection[Sequence[object]]
) -> Iterator[tuple[str, Location]]:
    base = home.joinpath(*module.split("."))
    for file, package in (
        (base / "__init__.py", module),
        (base.with_suffix(".py"), module.rpartition(".")[0]),
    ):
        if file.is_file():
            path = Path(os.path.relpath(file, settings.root)).as_posix()
            for found in _imports(file.read_bytes()):
                if not found.in_function or [module, found.line] in executed:
                    try:
                        yield resolve_name(found.name, package), Location(path, found.line)
                    except ImportError:
                        continue  # A relative import that leads nowhere fails when it is run.
            return


@lru_cache(maxsize=4096)
def _imports(source: str | bytes) -> tuple[Import, ...]:
    """The imports that must succeed in a page's code, which is text, or in a module's file."""
    never = ("TYPE_CHECKING",) if isinstance(source, str) else ("TYPE_CHECKING", "== '__main__'")
    try:
        return tuple(_walk(ast.parse(source), never, in_function=False))
    except (SyntaxError, ValueError, RecursionError):
        return ()  # Running the code reports that, unless it is a starter with gaps.


def _walk(node: ast.AST, never: tuple[str, ...], in_function: bool) -> Iterator[Import]:
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Import):
        yield from (Import(alias.name, node.lineno, in_function) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        start = "." * node.level + (f"{node.module}." if node.module else "")
        yield from (Import(start + alias.name, node.lineno, in_function) for alias in node.names)
    elif isinstance(node, ast.If) and ast.unparse(node.test).endswith(never):
        children = [*node.orelse]
    elif isinstance(node, ast.Try) and any(map(_catches_missing, node.handlers)):
        children = [*node.handlers, *node.finalbody]
    in_function = in_function or isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
    for child in children:
        if not isinstance(child, ast.expr):
            yield from _walk(child, never, in_function)


def _catches_missing(handler: ast.ExceptHandler) -> bool:
    return not handler.type or any(
        getattr(node, "id", "") in CATCHES_MISSING for node in ast.walk(handler.type)
    )
