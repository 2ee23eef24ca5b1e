"""A `try` block: sorting its body into prose and parts, and the frame round them."""

from collections import Counter
from html import escape

from tierbook.course.problems import near_match
from tierbook.syntax.features.exercises.choice import Choice
from tierbook.syntax.features.exercises.explanation import Explanation
from tierbook.syntax.features.exercises.part import Part, body_of
from tierbook.syntax.features.exercises.prediction import Prediction
from tierbook.syntax.features.exercises.program import ROLES, Program
from tierbook.syntax.features.exercises.task_lists import TaskList, find_task_lists
from tierbook.syntax.page.draft import Draft
from tierbook.syntax.page.html import tag
from tierbook.syntax.page.output import Output
from tierbook.syntax.page.tokens import Fragment
from tierbook.syntax.scanner.nodes import Block, Fence, Flaw, Node, Prose

PART_BLOCKS = ("mistake", "explain", "hint", "reveal")
PART_FENCES = ("predict", *ROLES)


def exercise(block: Block, page: Draft) -> None:
    id = page.options(block, required=("id",)).get("id")
    label = page.label(id.text if id else "", "exercise", id.location if id else block.location)
    title = page.inline(block.argument, block.location)
    body = _Body(page)
    for node in find_task_lists(block.children):
        body.add(node)
    body.finish(block)

    def render(out: Output) -> str:
        heading = tag("span", escape(out.number(label)), class_="tb-exercise__number")
        heading += " " + tag("span", out.words.html("exercise.kind"), class_="tb-exercise__kind")
        heading += " " + tag("strong", out.html(title), class_="tb-exercise__title")
        pieces = [
            out.html(piece) if isinstance(piece, Fragment) else piece.render(out) for piece in body.pieces
        ]
        prompt = pieces.pop(0) if pieces and isinstance(body.pieces[0], Fragment) else ""
        excerpt = tag("div", tag("p", heading, class_="tb-exercise__head") + prompt, data_tb_excerpt=True)
        return tag(
            "section",
            excerpt + "".join(pieces),
            id=label.id or None,
            class_="tb-exercise",
            role="group",
            aria_label=f"{out.number(label)} {out.text(title)}".strip(),
            data_state="new",
        )

    page.place(render)


class _Body:
    def __init__(self, page: Draft) -> None:
        self.page = page
        self.pieces: list[Fragment | Part] = []
        self.parts: list[Part] = []
        self.prose: list[Node] = []
        self.early_hints: list[Fragment] = []

    def add(self, node: Node | TaskList) -> None:
        if isinstance(node, TaskList):
            self._end_prose()
            self._begin(Choice(node, self.page))
        elif isinstance(node, Fence) and node.language == "python" and node.role in PART_FENCES:
            self._end_prose()
            self._add_fence(node)
        elif isinstance(node, Block) and node.name in PART_BLOCKS:
            self._end_prose()
            self._add_block(node)
        elif isinstance(node, Block) and node.name == "try":
            self.page.problem(
                node.location, "one 'try' cannot hold another; close the first before this line"
            )
        else:
            self.prose.append(node)

    def finish(self, block: Block) -> None:
        self._end_prose()
        if not self.parts and not any(map(_may_be_a_part, block.children)):
            kinds = (
                "a 'python predict' fence, a task list, an 'explain' block, or starter, solution and check"
            )
            self.page.problem(block.location, f"this exercise has nothing to answer; add {kinds}")
        counts: Counter[str] = Counter()
        for part in self.parts:
            counts[part.kind] += 1
            part.key = f"{part.kind}-{counts[part.kind]}"
            part.is_first = part is self.parts[0]
            part.finish(self.page)

    def _add_fence(self, fence: Fence) -> None:
        latest = self._latest_graded()
        if fence.role == "predict":
            self._begin(Prediction(fence, self.page))
        elif isinstance(latest, Program) and not (fence.role == "starter" and latest.is_whole()):
            latest.add(fence, self.page)
        else:
            self._begin(Program(fence, self.page))

    def _add_block(self, block: Block) -> None:
        self.page.options(block)
        latest = self._latest_graded()
        if block.name == "explain":
            self._begin(Explanation(block, self.page))
        elif block.argument and block.name != "mistake":
            self.page.problem(block.location, f"a '{block.name}' takes no title; put its text beneath")
        elif block.name == "reveal" and self.parts:
            self.parts[-1].afterwords.append(body_of(block, "what the answer teaches", self.page))
        elif block.name == "reveal":
            self.page.problem(block.location, "a 'reveal' must follow the part that it discusses; move it")
        elif block.name == "hint":
            owner = latest or (self.parts[-1] if self.parts else None)
            (owner.hints if owner else self.early_hints).append(body_of(block, "the hint", self.page))
        elif isinstance(latest, Prediction):
            latest.add_mistake(block, self.page)
        else:
            self.page.problem(
                block.location, "a 'mistake' must follow a 'python predict' fence; move it there"
            )

    def _latest_graded(self) -> Part | None:
        return next((part for part in reversed(self.parts) if not isinstance(part, Explanation)), None)

    def _begin(self, part: Part) -> None:
        part.hints, self.early_hints = self.early_hints, []
        self.parts.append(part)
        self.pieces.append(part)

    def _end_prose(self) -> None:
        nodes, self.prose = self.prose, []
        if any(
            not isinstance(node, Prose) or any(line.text.strip() for line in node.lines) for node in nodes
        ):
            self.pieces.append(self.page.markdown(nodes))


def _may_be_a_part(node: Node) -> bool:
    """A part that is misspelt or misplaced has been reported already."""
    if isinstance(node, Fence):
        return bool(near_match(node.role, PART_FENCES))
    return isinstance(node, Flaw) or (isinstance(node, Block) and bool(near_match(node.name, ("explain",))))
