"""What a feature offers the format."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from tierbook.syntax.scanner.nodes import Block, Fence, Heading, Node

if TYPE_CHECKING:
    from tierbook.syntax.page.draft import Draft
    from tierbook.syntax.page.output import Output


@dataclass(frozen=True)
class Feature:
    blocks: Mapping[str, Callable[[Block, "Draft"], None]] = field(default_factory=dict)
    # By role for a Python fence ("run"), and by language and role for another ("markdown demo").
    fences: Mapping[str, Callable[[Fence, "Draft"], None]] = field(default_factory=dict)
    # By the mark's class, or by a link's scheme. A handler gives the Markdown that replaces the mark.
    marks: Mapping[type | str, Callable[[Any, "Draft"], str]] = field(default_factory=dict)
    # Says whether it has dealt with the heading.
    heading: Callable[[Heading, "Draft"], bool] | None = None
    start: Callable[[list[Node], "Draft"], None] | None = None
    finish: Callable[["Draft"], None] | None = None
    # Changes the page's finished HTML.
    polish: Callable[[str, "Output"], str] | None = None
