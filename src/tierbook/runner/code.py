"""Compiling and running a page's code. Each piece is the file `<role>`, with lines counted from one."""

import ast
import linecache
from typing import Any

Namespace = dict[str, Any]


def parse(source: str, role: str) -> ast.Module:
    """The syntax tree of `source`, whose lines tracebacks can show from now on."""
    name = f"<{role}>"
    linecache.cache[name] = (len(source), None, [f"{line}\n" for line in source.split("\n")], name)
    return ast.parse(source, name)


def run(source: str, role: str, namespace: Namespace) -> Any:
    """Run `source`, and give the value of its last statement where that is an expression."""
    name = f"<{role}>"
    tree = parse(source, role)
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr):
        exec(compile(tree, name, "exec", optimize=0), namespace)
        return None
    tree.body.pop()
    exec(compile(tree, name, "exec", optimize=0), namespace)
    return eval(compile(ast.Expression(last.value), name, "eval", optimize=0), namespace)


def fresh_namespace(setup: list[str]) -> Namespace:
    """A new namespace in which the page's setup fences have run, as `<setup 1>`, `<setup 2>` and so on."""
    namespace: Namespace = {"__name__": "__main__"}
    for number, source in enumerate(setup, 1):
        run(source, f"setup {number}", namespace)
    return namespace
