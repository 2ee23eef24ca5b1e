"""A task for paper, which the reader marks as done."""

from tierbook.syntax.features.exercises.part import Part, body_of
from tierbook.syntax.page.draft import Draft
from tierbook.syntax.page.output import Output
from tierbook.syntax.scanner.nodes import Block


class Paper(Part):
    kind, written_as = "paper", "a 'solution' block"
    blocks = ("solution",)
    is_graded = False

    def __init__(self, block: Block, draft: Draft) -> None:
        super().__init__()
        draft.options(block)
        is_absent = block.argument == "none"
        if block.argument and not is_absent:
            draft.problem(block.location, "a 'solution' takes no title; put its text beneath")
        self.solution = None if is_absent else body_of(block, "the solution", draft)

    def render(self, out: Output) -> str:
        return self.frame(
            out, "", ("done", "reset"), out.html(self.solution) if self.solution else None, basis=""
        )


PART = Paper
