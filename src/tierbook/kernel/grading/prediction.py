"""Working out a prediction's answer, and judging a reader's number against it."""

import math
from typing import Any

from tierbook.kernel.code import run
from tierbook.kernel.formatting import format_value, plain
from tierbook.kernel.grading.earlier_parts import earlier_parts
from tierbook.kernel.grading.tolerance import Tolerance, as_whole
from tierbook.kernel.plain_data import define
from tierbook.kernel.protocol import Json
from tierbook.kernel.session import Session


class NotANumber(Exception):
    def __init__(self, role: str, value: object) -> None:
        super().__init__(f"{value!r:.60}")
        self.role = role


def work_out(session: Session) -> list[float]:
    """The answer, then each known mistake. A mistake may use the prediction's variables."""
    namespace = session.set_up()
    namespace |= define(session.request.get("data", {})) | namespace
    for part in earlier_parts(session.request, "\n".join(session.code.values()), namespace):
        session.run_unseen(part["source"], part["role"], part["replies"])
    roles = ["predict", *(f"mistake {number}" for number in range(1, len(session.code)))]
    return [_number(run(session.code[role], role, namespace), role) for role in roles]


def judge(given: float, numbers: list[float], tolerance: Tolerance) -> Json:
    answer, *mistakes = numbers
    if tolerance.accepts(given, answer):
        return {"verdict": "correct"}
    near = [index for index, mistake in enumerate(mistakes) if tolerance.accepts(given, mistake)]
    return {
        "verdict": "incorrect",
        "direction": "high" if given > answer else "low",
        "mistake": min(near, key=lambda index: abs(given - mistakes[index]), default=None),
    }


def show_answer(answer: float, tolerance: Tolerance) -> str:
    """The answer as the page shows it, with digits enough to be accepted."""
    if tolerance.size is None and (whole := as_whole(answer)) is not None:
        return format_value(whole)
    answer = float(answer)
    digits = next(n for n in range(6, 18) if tolerance.accepts(float(f"{answer:.{n}g}"), answer))
    return format_value(answer, "" if digits == 6 else f".{digits}g")


def _number(value: Any, role: str) -> float:
    number = plain(value.flat[0] if getattr(value, "size", None) == 1 and hasattr(value, "flat") else value)
    if getattr(number, "size", None) == 1 and hasattr(number, "to_numpy"):
        return _number(number.to_numpy(), role)
    try:
        # NumPy's masked values and spans of time are left with a `dtype`, and would pass for numbers.
        if not isinstance(number, bool) and not hasattr(number, "dtype") and math.isfinite(number):
            return int(number.numerator) if getattr(number, "denominator", 0) == 1 else float(number)
    except (TypeError, OverflowError):
        pass
    raise NotANumber(role, number)
