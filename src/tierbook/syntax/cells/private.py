"""Which cells that a notebook removes from its page must be published all the same."""

import ast
import re
from collections.abc import Sequence

ONLY_SHOW = ("print", "display")


def needed(cells: Sequence[tuple[str, bool]]) -> list[bool]:
    """For each source and whether it is removed. A removed one stays private, unless code below needs it."""
    flags = []
    words: set[str] = set()  # of the code below
    for source, is_removed in cells[::-1]:
        flags.append(not is_removed or (bool(words) and _may_affect(source, words)))
        words.update(re.findall(r"\w+", source) if flags[-1] else ())
    return flags[::-1]


def _may_affect(source: str, later: set[str]) -> bool:
    """Whether code defines a name among `later`, or changes anything but names."""
    try:
        statements = ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError):
        return True  # IPython's own syntax, or another language
    return any(_statement_may_affect(statement, later) for statement in statements)


def _statement_may_affect(statement: ast.stmt, later: set[str]) -> bool:
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return name in later
        case ast.Import(names=names) | ast.ImportFrom(names=names):
            return any((each.asname or each.name).partition(".")[0] in {*later, "*"} for each in names)
        case ast.Assign(targets=targets):
            return any(getattr(node, "id", "") in later for target in targets for node in ast.walk(target))
        case ast.Expr(value=ast.Call(func=function)):
            return getattr(function, "id", "") not in ONLY_SHOW
    return not isinstance(statement, ast.Expr | ast.Assert | ast.Pass)
