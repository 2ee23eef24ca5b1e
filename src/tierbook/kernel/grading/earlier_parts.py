"""When a part of an exercise runs after the code of the parts before it."""

import builtins
import symtable
from collections.abc import Collection, Iterator

from tierbook.kernel.protocol import Json


def earlier_parts(request: Json, source: str, defined: Collection[str]) -> list[Json]:
    """The `earlier` parts, if the task `builds_on` them, or `source` uses a name that only they define.

    Otherwise a mistake in one of them would spoil a part that has no need of it.
    """
    parts: list[Json] = request.get("earlier", [])
    if not parts or request.get("builds_on"):
        return parts
    missing = used_names(source) - bound_names(source) - {*defined, *vars(builtins)}
    return parts if any(missing & bound_names(part["source"]) for part in parts) else []


def bound_names(source: str, with_imports: bool = True) -> set[str]:
    """The global names that code gives a value."""
    return {
        symbol.get_name()
        for symbol in _globals(source)
        if symbol.is_assigned() or (with_imports and symbol.is_imported())
    }


def used_names(source: str) -> set[str]:
    return {symbol.get_name() for symbol in _globals(source) if symbol.is_referenced()}


def _globals(source: str) -> Iterator[symtable.Symbol]:
    try:
        tables = [symtable.symtable(source, "<string>", "exec")]
    except (SyntaxError, ValueError, RecursionError):
        return  # Running it reports that.
    yield from tables[0].get_symbols()
    while tables:
        for child in tables.pop().get_children():
            tables.append(child)
            yield from (symbol for symbol in child.get_symbols() if symbol.is_global())
