"""The actions behind a reader's Check and Run."""

from tierbook.kernel.grading.numbers import Unreadable, read_number
from tierbook.kernel.grading.prediction import judge, show_answer, work_out
from tierbook.kernel.grading.program import grade_program, run_program
from tierbook.kernel.grading.tolerance import Tolerance
from tierbook.kernel.protocol import Emit, Json
from tierbook.kernel.session import Session

READER = "reader"


def predict(request: Json, emit: Emit) -> Json:
    """Judge the text `given` against the code `predict`, and `mistake 1`, `mistake 2` and so on."""
    try:
        given = read_number(request["given"])
    except Unreadable as reason:
        return {"unreadable": {"key": reason.key, "values": reason.values}}
    tolerance = Tolerance(request.get("tolerance"))
    numbers = Session.of(request).carry_out(work_out)
    return {**judge(given, numbers, tolerance), "result": show_answer(numbers[0], tolerance)}


def run(request: Json, emit: Emit) -> Json:
    return Session.of(request, emit).carry_out(run_program, request["code"][READER], READER)


def check(request: Json, emit: Emit) -> Json:
    session = Session.of(request, emit)
    return session.carry_out(grade_program, request["code"][READER], READER, request["kept"])
