"""The build's proofs that an exercise works, made in the readers' Python with their own grader.

A response has `faults`, each with a `kind` and the `role` and `line` of the code to blame. A request with
`second_opinion` is for the author's Python, and does only what gives the numbers to compare.
"""

import ast
import builtins
from collections.abc import Collection
from itertools import product
from time import monotonic

from tierbook.kernel.code import parse
from tierbook.kernel.errors import describe
from tierbook.kernel.exercises import READER
from tierbook.kernel.grading.earlier_parts import bound_names
from tierbook.kernel.grading.prediction import NotANumber, judge, show_answer, work_out
from tierbook.kernel.grading.program import grade_program, run_program
from tierbook.kernel.grading.tolerance import Tolerance
from tierbook.kernel.noise import looks_like_noise
from tierbook.kernel.protocol import Emit, Json
from tierbook.kernel.session import Session
from tierbook.kernel.time_limit import OutOfTime
from tierbook.kernel.variables import summarise

# A starter that takes longer than this is taken to loop for ever, as `while low < high: pass` does.
STARTER_SECONDS = 2
STARTER_SLOWDOWN = 20  # and this many times the solution's time


def prediction(request: Json, emit: Emit) -> Json:
    tolerance = Tolerance(request.get("tolerance"))
    session = Session(request)
    roles = ["predict", *(f"mistake {number}" for number in range(1, len(request["code"])))]
    try:
        numbers = session.carry_out(work_out)
        compared = {"numbers": dict(zip(roles, numbers, strict=True))}
        if request.get("second_opinion"):
            return compared
        # A lab's cells always draw from the one seed, and show what they drew.
        again = Session({**request, "seed" if request.get("above") else "setup_seed": 1}).carry_out(work_out)
    except NotANumber as fault:
        line = _last_line(request["code"][fault.role], fault.role)
        return {"faults": [_fault("not-a-number", fault.role, line, value=str(fault))]}
    faults, sources = [], [*request.get("setup", ()), request["code"]["predict"]]
    for index, (role, number, second) in enumerate(zip(roles, numbers, again, strict=True)):
        line = _last_line(request["code"][role], role)
        verdict = judge(number, numbers, tolerance)
        if number != second:
            faults.append(_fault("varies", role, line))
        elif index == 0 and tolerance.size is None and looks_like_noise(number, sources):
            faults.append(_fault("noise", role, line, value=f"{number:.3g}"))
        elif index > 0 and verdict["verdict"] == "correct":
            faults.append(_fault("mistake-is-right", role, line, value=f"{number:.6g}"))
        elif index > 0 and verdict["mistake"] != index - 1:
            faults.append(_fault("mistake-repeats", role, line, value=f"{number:.6g}"))
    results = [show_answer(number, tolerance) for number in numbers]
    return {**compared, "faults": faults, "results": results, "output": session.console.terminal.text}


def program(request: Json, emit: Emit) -> Json:
    code = request["code"]

    def attempt(role: str, kept: list[str] | None) -> tuple[Session, Json]:
        session = Session(request)
        return session, session.carry_out(grade_program, code[role], role, kept)

    def passes(role: str, borrowed: str = "") -> bool:
        session = Session({**request, "borrowed": borrowed})
        seconds = STARTER_SECONDS + STARTER_SLOWDOWN * took
        try:
            graded = session.carry_out(grade_program, code.get(role, ""), role, kept, seconds=seconds)
        except OutOfTime:
            return False
        return graded.get("verdict") == "correct"

    # A part may build on earlier ones. Its task may also be to change the setup's data in place, which only a
    # shared namespace shows.
    given, start = Session(request).carry_out(Session.set_up).keys(), monotonic()
    for builds_on, is_shared in product((False, True) if request.get("earlier") else (False,), (False, True)):
        request["builds_on"] = builds_on
        kept = None if is_shared else _names_to_keep(request, given)
        session, solution = attempt("solution", kept)
        if solution.get("verdict") == "correct":
            break
    took = monotonic() - start
    if session.error:
        error = describe(session.error)
        error["frames"] = [frame for frame in error["frames"] if frame["file"] != "<check>"]
        return {"error": error}
    compared = _compared("solution", session)
    if request.get("second_opinion"):
        return compared
    faults = [_fault("solution-fails", "check", **failure) for failure in solution.get("failures", ())]
    if "asks" in solution:
        faults.append(_fault("asks", "solution", 0))
    if passes("starter"):
        faults.append(_fault("starter-passes", "starter", 0))
    elif passes("nothing"):
        faults.append(_fault("nothing-passes", "check", 0))
    borrowed = _imports_to_borrow(code)
    if borrowed and passes("starter", borrowed):
        borrowed = ""  # The import is the task.
    return {**compared, "faults": faults, "kept": kept, "borrowed": borrowed, "builds_on": builds_on}


def cell(request: Json, emit: Emit) -> Json:
    session = Session(request)
    shown = session.carry_out(run_program, request["code"][READER], READER)
    raised, expected = shown.get("raised", {}).get("type"), request.get("raises")
    if session.error and raised != expected:
        raise session.error
    faults = [_fault("does-not-raise", READER, 0, value=expected)] if raised != expected else []
    return {**_compared(READER, session), "faults": faults, **shown}


def _compared(role: str, session: Session) -> Json:
    return {
        "outputs": {role: session.console.outputs.compared_text()},
        "variables": summarise(session.namespace),
    }


def _names_to_keep(request: Json, given: Collection[str]) -> list[str]:
    """The names in the checks that are Python's or the setup's, and that the solution does not define."""
    code = request["code"]
    used = {node.id for node in ast.walk(parse(code["check"], "check")) if isinstance(node, ast.Name)}
    earlier = [part["source"] for part in request["earlier"]] if request["builds_on"] else []
    defined = {name for source in (*earlier, code["solution"]) for name in bound_names(source, False)}
    return sorted((used & {*given, *vars(builtins)}) - defined)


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


def _last_line(source: str, role: str) -> int:
    body = parse(source, role).body
    return body[-1].lineno if body else 0


def _fault(kind: str, role: str, line: int, **details: object) -> Json:
    """Line 0 is the fence's own."""
    return {"kind": kind, "role": role, "line": line, **details}
