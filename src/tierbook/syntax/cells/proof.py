"""Sending code to be proved, and putting the faults that come back into words."""

from collections.abc import Mapping
from typing import Any

from tierbook.course.problems import Location
from tierbook.syntax.page.draft import Draft
from tierbook.syntax.page.imports import proved
from tierbook.syntax.page.output import Output
from tierbook.syntax.scanner.nodes import Snippet

MESSAGES = {
    "not-a-number": "this gives {value}; end it with an expression whose value is one finite number",
    "varies": "this gives another number on a second run; seed its randomness, as in default_rng(1)",
    "noise": (
        "the answer, {value}, looks like rounding error; "
        "add tolerance=1e-9 if it stands for zero, or tolerance=1% if it is meant"
    ),
    "mistake-is-right": "this mistake gives {value}, which counts as right; change it or the tolerance",
    "mistake-repeats": "this mistake gives {value}, as an earlier one does; merge the two",
    "solution-fails": "the solution fails this check{details}; mend one or the other",
    "starter-passes": "the starter already passes; add a check that it fails, or leave more undone",
    "nothing-passes": "these checks pass even with no code at all; assert something of the reader's work",
    "asks": 'the solution asks for more input than it is given; write python check input="first;second"',
    "cell-asks": 'this cell asks for input, and the cells below it need a reply; write input="first;second"',
    "too-deep": "RecursionError: these calls go deeper than a browser allows; use a loop or a smaller size",
    "does-not-raise": "this cell is marked raises={value}, but it runs without an error; remove the option",
}


class Proof:
    def __init__(
        self,
        action: str,
        code: Mapping[str, Snippet],
        places: Mapping[str, Location],
        draft: Draft,
        other_code: Mapping[str, Snippet] = {},
        **options: Any,
    ) -> None:
        """`places` has the line that opens each piece of `code`. The options hold any `other_code`."""
        self.code, self.places = code, places
        self.options = options
        self.task = draft.run(f"proofs.{action}", next(iter(places.values())), code, **self.options)
        self.task.code = {**code, **other_code}
        self._tasks = draft.tasks
        draft.needs_python()

    def take_data(self, names: list[str]) -> None:
        """Of these names, the code gets those that `setup build` defines as plain data."""
        assert self.task.request is not None
        self.task.request["takes"] = names

    def result(self, out: Output) -> dict[str, Any] | None:
        """The response if it has no fault. Otherwise None, with every fault reported."""
        response = proved(out, self.task)
        if response is None:
            return None
        if response.get("overflowed"):  # Only a cell's code has the reader's own role.
            is_meant = self.options.get("raises") == "RecursionError"
            fault = {"kind": "too-deep", "role": "reader", "line": response["raised"]["line"]}
            response = {**response, "faults": [] if is_meant else [fault]}
        report_faults(response["faults"], self.code, self.places, out)
        return None if response["faults"] else response

    def request(self, action: str, *roles: str, **options: Any) -> dict[str, Any]:
        """What the page sends to the readers' Python, less the reader's own part."""
        code = {role: self.code[role].source for role in roles}
        needs = {"above": len(self._tasks.above(self.task)), "data": self._tasks.data_for(self.task)}
        options |= {name: need for name, need in needs.items() if need}
        return {"action": f"exercises.{action}", "code": code, **self.options, **options}


def report_faults(
    faults: list[dict[str, Any]], code: Mapping[str, Snippet], places: Mapping[str, Location], out: Output
) -> None:
    for fault in faults:
        role, line = fault["role"], fault["line"]
        message = MESSAGES[fault["kind"]].format(value=fault.get("value"), details=_details(fault))
        out.problem(code[role].locate(line) if line else places[role], message)


def _details(fault: dict[str, Any]) -> str:
    values = [f"{text} is {value}" for text, value in fault.get("values", ())]
    details = "; ".join(filter(None, [fault.get("raised") or fault.get("message"), *values]))
    return f" ({details})" if details else ""
