"""Blocks that are set apart under a name: callouts, and theorems with their proofs."""

from html import escape

from tierbook.syntax.page.draft import Draft, Feature
from tierbook.syntax.page.html import tag
from tierbook.syntax.page.output import Output
from tierbook.syntax.scanner.nodes import Block, Option

NUMBERED = ("theorem", "lemma", "corollary", "proposition", "definition", "remark")
NAMES = ("example", "key-idea", "open-question", "proof", *NUMBERED)


def _callout(block: Block, draft: Draft) -> None:
    if block.name in draft.foreign_blocks and "id" not in block.options:
        return draft.pass_on(block)
    anchor = draft.options(block, optional=("id",)).get("id", Option("", block.location))
    is_numbered = block.name in NUMBERED or (block.name == "example" and bool(anchor.text))
    kind = block.name if is_numbered else "other"
    label = draft.label(anchor.text, kind, anchor.location) if is_numbered or anchor.text else None
    title = draft.inline(block.argument, block.location) if block.argument else None
    body = draft.markdown(block.children)

    def render(out: Output) -> str:
        name = out.name(label) if label and is_numbered else out.words.text(f"callout.{block.name}")
        heading = tag("span", escape(name), class_="tb-callout__kind")
        if title:
            heading += " " + tag("span", out.html(title), class_="tb-callout__name")
        content = tag("p", heading, class_="tb-callout__title") + out.html(body)
        classes = f"tb-callout tb-callout--{block.name}"
        return tag("div", content, class_=classes, role="note", id=anchor.text or None)

    return draft.place(render)


FEATURE = Feature(blocks=dict.fromkeys(NAMES, _callout))
