"""What the parts of an exercise share: their buttons, feedback, hints and answer."""

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

from tierbook.syntax.cells.editable import controls, feedback, fingerprint
from tierbook.syntax.page.draft import Draft
from tierbook.syntax.page.html import tag
from tierbook.syntax.page.output import Output
from tierbook.syntax.page.tokens import Fragment
from tierbook.syntax.scanner.nodes import Block, Fence, Prose, Snippet


class Solved(NamedTuple):
    role: str
    solution: Snippet
    replies: list[str]


def earlier_code(earlier: list[Solved]) -> tuple[dict[str, Snippet], dict[str, Any]]:
    """For a proof: the solutions by role, and the request's option."""
    parts = [
        {"role": role, "source": solution.source, "replies": replies} for role, solution, replies in earlier
    ]
    return {part.role: part.solution for part in earlier}, {"earlier": parts} if parts else {}


class Part(ABC):
    """A kind's constructor takes the node that begins the part, and the draft."""

    kind: ClassVar[str]  # also the name of its class in web/exercises/parts/index.ts
    written_as: ClassVar[str]  # for the author of an exercise that has no part
    # The `python` fences and the blocks that are its own.
    fences: ClassVar[tuple[str, ...]] = ()
    blocks: ClassVar[tuple[str, ...]] = ()
    is_graded: ClassVar[bool] = True

    def __init__(self) -> None:
        self.key = ""  # names the reader's stored answer within the exercise
        self.is_first = False
        self.hints: list[Fragment] = []
        self.afterwords: list[Fragment] = []  # shown with the answer

    @classmethod
    def owns(cls, node: object) -> bool:
        if isinstance(node, Fence):
            return node.language == "python" and node.role in cls.fences
        return isinstance(node, Block) and node.name in cls.blocks

    @classmethod
    def read(cls, node: Any, latest: "Part | None", draft: Draft) -> "Part | None":
        """The part that `node` begins. A kind may instead add it to `latest`, the last graded part."""
        return cls(node, draft)  # type: ignore[call-arg]

    def finish(self, earlier: list["Solved"], draft: Draft) -> None:  # noqa: B027 - not every part has code
        """Called once the whole exercise has been read, with the code of the parts before this one."""

    def solved(self) -> "Solved | None":
        """Its code, for the parts after it."""
        return None

    @abstractmethod
    def render(self, out: Output) -> str: ...

    def frame(
        self,
        out: Output,
        field: str,
        buttons: Sequence[str],
        answer: str | None,
        *,
        basis: object,
        request: dict[str, Any] | None = None,
        beside_answer: str = "",
    ) -> str:
        """`basis` is what the verdict depends on: when that changes, a stored verdict no longer holds."""
        hints = "".join(
            _reveal(out.words.html("exercise.hint", number=number), out.html(hint), "tb-hint")
            for number, hint in enumerate(self.hints, 1)
        )
        afterwords = "".join(tag("div", out.html(words), class_="tb-afterword") for words in self.afterwords)
        solution = ""
        if answer is not None or afterwords:
            content = tag("div", (answer or "") + afterwords, class_="tb-answer") + beside_answer
            solution = _reveal(out.words.html(f"{self.kind}.answer"), content, "tb-solution")
        offered = {"hint": hints, "solution": solution, "stop": request}
        names = [*buttons, *(name for name, is_offered in offered.items() if is_offered)]
        return tag(
            "div",
            field + controls(out, names) + feedback(self.is_first) + hints + solution,
            class_=f"tb-part tb-part--{self.kind}",
            data_tb_kind=self.kind,
            data_tb_key=self.key,
            data_tb_revision=fingerprint(basis),
            data_tb_request=json.dumps(request) if request else None,
        )


def _reveal(title: str, content: str, kind: str) -> str:
    body = tag("p", title, class_="tb-reveal__title") + content
    return tag("details", tag("summary", title) + body, class_=f"tb-reveal {kind}", data_search_exclude=True)


def body_of(block: Block, what: str, draft: Draft) -> Fragment:
    nodes = block.children
    if all(isinstance(node, Prose) and not any(line.text.strip() for line in node.lines) for node in nodes):
        draft.problem(block.location, f"this '{block.name}' is empty; write {what} beneath its first line")
    return draft.markdown(nodes)
