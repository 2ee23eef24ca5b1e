"""Code for the reader to write: a starter, a solution and checks."""

import ast

from tierbook.syntax.cells.editable import editor
from tierbook.syntax.cells.options import check_options, replies
from tierbook.syntax.cells.proof import Proof
from tierbook.syntax.features.exercises.part import Part, Solved, earlier_code
from tierbook.syntax.page.draft import Draft
from tierbook.syntax.page.html import highlight
from tierbook.syntax.page.output import Output
from tierbook.syntax.scanner.nodes import Fence

ROLES = ("solution", "starter", "check")


class Program(Part):
    kind, written_as = "program", "starter, solution and check"
    fences = ROLES

    def __init__(self, fence: Fence, draft: Draft) -> None:
        super().__init__()
        self.by_role: dict[str, Fence] = {}
        self.proof: Proof | None = None
        self.add(fence, draft)

    @classmethod
    def read(cls, node: Fence, latest: Part | None, draft: Draft) -> Part | None:
        if not isinstance(latest, Program) or (node.role == "starter" and latest.is_whole()):
            return cls(node, draft)
        latest.add(node, draft)
        return None

    def add(self, fence: Fence, draft: Draft) -> None:
        check_options(fence, ("input",) if fence.role == "check" else (), draft)
        first = self.by_role.setdefault(fence.role, fence)
        if first is not fence:
            advice = "keep one, or begin another part with its own starter"
            draft.problem(
                fence.location, f"a second '{fence.role}', after line {first.location.line}; {advice}"
            )

    def is_whole(self) -> bool:
        return len(self.by_role) == len(ROLES)

    def finish(self, earlier: list[Solved], draft: Draft) -> None:
        if not self.is_whole():
            missing = " and ".join(f"'python {role}'" for role in ROLES if role not in self.by_role)
            location = next(iter(self.by_role.values())).location
            draft.problem(
                location, f"this code exercise lacks {missing}; it needs a starter, a solution and a check"
            )
        elif _can_fail(self.by_role["check"], draft):
            code = {role: self.by_role[role].snippet for role in ROLES}
            places = {role: self.by_role[role].location for role in ROLES}
            solutions, options = earlier_code(earlier)
            self.proof = Proof(
                "program", code, places, draft, solutions, replies=replies(self.by_role["check"]), **options
            )

    def solved(self) -> Solved | None:
        if not self.proof:
            return None
        number = self.key.rpartition("-")[2]
        return Solved(f"part {number}", self.by_role["solution"].snippet, replies(self.by_role["check"]))

    def render(self, out: Output) -> str:
        if not self.proof:
            return ""
        proved = self.proof.result(out) or {}
        starter, solution, check = (self.proof.code[role].source for role in ("starter", "solution", "check"))
        return self.frame(
            out,
            editor(starter),
            ("check", "run", "reset"),
            highlight(solution),
            basis=check,
            request=self.proof.request(
                "check",
                "check",
                kept=proved.get("kept"),
                borrowed=proved.get("borrowed", ""),
                **({"builds_on": True} if proved.get("builds_on") else {}),
            ),
        )


def _can_fail(check: Fence, draft: Draft) -> bool:
    """Report the usual ways of writing a check that tests nothing."""
    try:
        nodes = list(ast.walk(ast.parse(check.snippet.source)))
    except (SyntaxError, ValueError, RecursionError):
        return True  # The proof reports it.
    idle = [
        (node.lineno, reason) for node in nodes if isinstance(node, ast.stmt) and (reason := _why_idle(node))
    ]
    for line, reason in idle:
        draft.problem(check.snippet.locate(line), reason)
    if not idle and not any(map(_may_raise, nodes)):
        draft.problem(check.location, 'this check cannot fail; add a line such as assert f(0) == 1, "why"')
        return False
    return not idle


def _why_idle(node: ast.stmt) -> str:
    if isinstance(node, ast.Assert) and isinstance(node.test, ast.Tuple) and node.test.elts:
        return (
            "this assert cannot fail, as a tuple is always true; remove the brackets round test and message"
        )
    if isinstance(node, ast.Assert) and isinstance(node.test, ast.Constant) and node.test.value:
        return "this assert cannot fail; test something of the reader's work"
    if isinstance(node, ast.Expr):
        first = node.value.elts[0] if isinstance(node.value, ast.Tuple) and node.value.elts else node.value
        if isinstance(first, ast.Compare):
            return "this comparison cannot fail, as its result is dropped; put 'assert' before it"
    return ""


def _may_raise(node: ast.AST) -> bool:
    """A call that stands alone may be a helper that asserts, such as `np.testing.assert_allclose`."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        return getattr(node.value.func, "id", "") != "print"
    return isinstance(node, ast.Assert | ast.Raise)


PART = Program
