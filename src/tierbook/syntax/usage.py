"""Whether a page uses the format at all."""

import re
from collections.abc import Iterable

from tierbook.syntax.page.draft import fence_name
from tierbook.syntax.page.workshop import Workshop
from tierbook.syntax.scanner.marks import Dollar, Formula, Link, Part, read_marks
from tierbook.syntax.scanner.nodes import Block, Fence, Heading, Node, Prose


def uses_format(nodes: Iterable[Node], workshop: Workshop) -> bool:
    return any(_node_counts(node, workshop) for node in nodes)


def _node_counts(node: Node, workshop: Workshop) -> bool:
    if isinstance(node, Block):
        return node.name in workshop.handlers.blocks or uses_format(node.children, workshop)
    if isinstance(node, Fence):
        return fence_name(node) in workshop.handlers.fences
    if isinstance(node, Heading) and node.rank == 2 and re.fullmatch("L[123]", node.text):
        return True
    return isinstance(node, Prose | Heading) and any(
        _mark_counts(part, workshop) for part in read_marks(node.lines)
    )


def _mark_counts(part: Part, workshop: Workshop) -> bool:
    if isinstance(part, Link) and part.scheme == "#" and part.text.strip():
        return any(_mark_counts(inner, workshop) for inner in part.parts)
    if isinstance(part, Formula):
        return workshop.settings.typeset_maths or "{= " in part.tex or "\\label" in part.tex
    return not isinstance(part, str | Dollar)
