"""MyST's and Quarto's syntax, which Markdown would garble in silence."""

import re

from tierbook.syntax.scanner.nodes import Fence

DIRECTIVE = re.compile(r"[ >]*(?:`{3,}|~{3,}) *(\{[a-zA-Z][\w:-]*)(?:\}|[ ,][^{}]*\})")
IN_PROSE = (
    r"^ *:::+ *(?:\{|callout-)"  # a directive or a div
    r"|\{[a-z][\w:-]{0,40}\}(?=`)"  # a role
    r"|\[-?@[\w:.-]+[^\[\]\n]{0,200}\](?![(\[:])"  # a citation
    r"|^\([\w:. -]+\)= *$"  # a target
)


def foreign_syntax(text: str) -> str:
    advice = "convert the course with 'tierbook import', or put it in code"
    return f"'{text.strip()}' is MyST's or Quarto's syntax; {advice}"


def foreign_fence(fence: Fence) -> str | None:
    directive = DIRECTIVE.match(fence.lines[0].text)
    return foreign_syntax(f"{directive[1]}}}") if directive else None
