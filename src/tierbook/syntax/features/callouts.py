"""The blocks `example`, `key-idea` and `open-question`."""

from tierbook.syntax.foreign import pass_on
from tierbook.syntax.page.draft import Draft
from tierbook.syntax.page.feature import Feature
from tierbook.syntax.page.html import tag
from tierbook.syntax.page.output import Output
from tierbook.syntax.scanner.nodes import Block

NAMES = ("example", "key-idea", "open-question")


def _callout(block: Block, page: Draft) -> None:
    if block.name in page.foreign_blocks and "id" not in block.options:
        return pass_on(block, page)
    anchor = page.options(block, optional=("id",)).get("id")
    if anchor:
        page.label(anchor.text, "other", anchor.location)
    title = page.inline(block.argument, block.location) if block.argument else None
    body = page.markdown(block.children)

    def render(out: Output) -> str:
        heading = tag("span", out.words.html(f"callout.{block.name}"), class_="tb-callout__kind")
        if title:
            heading += " " + tag("span", out.html(title), class_="tb-callout__name")
        content = tag("p", heading, class_="tb-callout__title") + out.html(body)
        classes = f"tb-callout tb-callout--{block.name}"
        return tag("div", content, class_=classes, role="note", id=anchor.text if anchor else None)

    return page.place(render)


FEATURE = Feature(blocks=dict.fromkeys(NAMES, _callout))
