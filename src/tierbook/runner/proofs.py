"""The build's proofs that an exercise works, made with the readers' own grader.

A response has `faults`, each with a `kind` and the `role` and `line` of the code to blame; `answers`, which
must be the same in the browser; and `imports`, the import statements that course modules carried out.
"""

import ast
import builtins
import re
import symtable
import time
from contextlib import nullcontext

from tierbook.runner.code import parse
from tierbook.runner.errors import describe
from tierbook.runner.grading.patience import giving_up
from tierbook.runner.grading.prediction import NotANumber, judge, show_answer, work_out
from tierbook.runner.grading.program import grade_program, run_program
from tierbook.runner.grading.tolerance import Tolerance
from tierbook.runner.protocol import Emit, Json
from tierbook.runner.session import Session

LEAST_PATIENCE = 2  # seconds for a starter
SLOWDOWN = 20  # of code that is being watched


def prediction(request: Json, emit: Emit) -> Json:
    tolerance = Tolerance(request.get("tolerance"))
    session = Session(request)
    try:
        numbers = session.carry_out(work_out)
        again = Session({**request, "setup_seed": 1}).carry_out(work_out)
    except NotANumber as fault:
        line = _last_line(request["code"][fault.role], fault.role)
        return _response(session, [_fault("not-a-number", fault.role, line, value=str(fault))], {})
    roles = ["predict", *(f"mistake {number}" for number in range(1, len(numbers)))]
    faults = []
    for index, (role, number, second) in enumerate(zip(roles, numbers, again, strict=True)):
        line = _last_line(request["code"][role], role)
        verdict = judge(number, numbers, tolerance)
        if number != second:
            faults.append(_fault("varies", role, line))
        elif index == 0 and tolerance.size is None and _looks_like_noise(number):
            faults.append(_fault("noise", role, line, value=f"{number:.3g}"))
        elif index > 0 and verdict["verdict"] == "correct":
            faults.append(_fault("mistake-is-right", role, line, value=f"{number:.6g}"))
        elif index > 0 and verdict["mistake"] != index - 1:
            faults.append(_fault("mistake-repeats", role, line, value=f"{number:.6g}"))
    response = _response(session, faults, dict(zip(roles, numbers, strict=True)))
    results = [show_answer(number, tolerance) for number in numbers]
    return {**response, "results": results, "output": session.console.text}


def program(request: Json, emit: Emit) -> Json:
    code = request["code"]

    def attempt(role: str, kept: list[str] | None, borrowed: str = "") -> tuple[Session, Json]:
        session = Session({**request, "borrowed": borrowed})
        with giving_up("starter", LEAST_PATIENCE + SLOWDOWN * took) if role == "starter" else nullcontext():
            return session, session.carry_out(grade_program, code.get(role, ""), role, kept)

    kept: list[str] | None = _names_to_keep(request)
    start = time.monotonic()
    session, solution = attempt("solution", kept)
    if solution.get("verdict") != "correct":
        # The task may be to change the setup's data in place, which only a shared namespace shows.
        kept = None
        session, solution = attempt("solution", kept)
    if session.error:
        error = describe(session.error)
        error["frames"] = [frame for frame in error["frames"] if frame["file"] != "<check>"]
        return {"error": error}
    faults = [_fault("solution-fails", "check", **failure) for failure in solution.get("failures", ())]
    if "asks" in solution:
        faults.append(_fault("asks", "solution", 0))
    took = time.monotonic() - start
    starter = attempt("starter", kept)[1].get("verdict")
    if starter == "correct":
        faults.append(_fault("starter-passes", "starter", 0))
    elif attempt("nothing", kept)[1].get("verdict") == "correct":
        faults.append(_fault("nothing-passes", "check", 0))
    borrowed = _imports_to_borrow(code)
    if borrowed and attempt("starter", kept, borrowed)[1].get("verdict") == "correct":
        borrowed = ""  # The import is the task.
    answers = {
        "solution passes": solution.get("verdict") == "correct",
        "starter passes": starter == "correct",
    }
    return {**_response(session, faults, answers), "kept": kept, "borrowed": borrowed}


def cell(request: Json, emit: Emit) -> Json:
    session = Session(request)
    shown = session.carry_out(run_program, request["code"]["cell"], "cell")
    raised, expected = shown.get("raised", {}).get("type"), request.get("raises")
    if session.error and raised != expected:
        raise session.error
    faults = [_fault("does-not-raise", "cell", 0, value=expected)] if raised != expected else []
    return {**_response(session, faults, {"output": _comparable(shown["output"]), "error": raised}), **shown}


def _names_to_keep(request: Json) -> list[str]:
    """The names in the checks that are Python's or the setup's, and that the solution does not define."""
    code = request["code"]
    used = {node.id for node in ast.walk(parse(code["check"], "check")) if isinstance(node, ast.Name)}
    given = Session(request).carry_out(Session.set_up).keys() | vars(builtins).keys()
    parse(code["solution"], "solution")
    symbols = symtable.symtable(code["solution"], "<solution>", "exec").get_symbols()
    defined = {symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_declared_global()}
    return sorted((used & given) - defined)


def _imports_to_borrow(code: dict[str, str]) -> str:
    """The solution's imports that the checks rely on, as on `np`: a right answer may do without them."""
    used = {node.id for node in ast.walk(parse(code["check"], "check")) if isinstance(node, ast.Name)}
    statements = []
    for node in parse(code["solution"], "solution").body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = {alias: alias.asname or alias.name.partition(".")[0] for alias in node.names}
            node.names = [alias for alias, name in names.items() if name in used]
            statements += [ast.unparse(node)] if node.names else []
    return "\n".join(statements)


def _comparable(output: str) -> str:
    """Without what rightly differs between two Pythons: addresses, floats' last digits and their padding."""

    def rounded(number: re.Match[str]) -> str:
        value = float(number[0])
        return f" {value:.9g} " if abs(value) > 1e-12 else " 0 "

    output = re.sub(r"-?(?<![\w.])\d+(?:\.\d*(?:e[-+]\d+)?|e[-+]\d+)", rounded, output)
    return " ".join(re.sub(r" at 0x[0-9a-fA-F]+", "", output).split())


def _looks_like_noise(number: float) -> bool:
    """What is left when equal floats cancel is tiny, and has only a few binary digits."""
    return 0 < abs(number) < 1e-9 and abs(number.as_integer_ratio()[0]) < 2**20


def _last_line(source: str, role: str) -> int:
    body = parse(source, role).body
    return body[-1].lineno if body else 0


def _fault(kind: str, role: str, line: int, **details: object) -> Json:
    """Line 0 is the fence's own."""
    return {"kind": kind, "role": role, "line": line, **details}


def _response(session: Session, faults: list[Json], answers: Json) -> Json:
    return {"faults": faults, "answers": answers, "imports": sorted(map(list, session.imports))}
