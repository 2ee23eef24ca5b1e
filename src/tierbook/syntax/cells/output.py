"""The built output of readers' code. web/exercises/markup.ts makes the same of a reader's own run."""

import re
from html import escape
from typing import Any

from tierbook.syntax.page.html import tag
from tierbook.syntax.page.output import Output
from tierbook.syntax.tex import TexError

LOADS_IN_CSS = re.compile(r"(?i)url\(|image-set|\\")


def output_html(shown: dict[str, Any], out: Output) -> str:
    """`shown` is a run's response, with the `blocks` of kernel/outputs.py."""
    ending = escape(shown.get("asks", ""))
    if shown.get("raised"):
        ending += tag("span", escape(shown["raised"]["traceback"]), class_="tb-traceback")
    blocks = [*shown.get("blocks", ())]
    if ending:
        blocks.append(
            {"printed": (blocks.pop()["printed"] if blocks and "printed" in blocks[-1] else "") + ending}
        )
    notice = tag("p", out.words.html("output.cut"), class_="tb-output__notice") if shown.get("cut") else ""
    return "".join(_block(block, out) for block in blocks) + notice


def _block(block: dict[str, str], out: Output) -> str:
    if "printed" in block:
        return _printed(block["printed"])
    if "drawing" in block:
        return tag("div", block["drawing"], class_="tb-shown")
    try:
        html = (
            _sanitised(block["html"])
            if "html" in block
            else out.context.typesetter.mathml(block["tex"], True)
        )
    except TexError:
        return tag("div", _printed(escape(block["text"])), class_="tb-shown")
    return tag("div", html, class_="tb-shown", tabindex=0)


def _printed(html: str) -> str:
    return tag("pre", tag("samp", html), class_="tb-printed", tabindex=0)


def _sanitised(html: str) -> str:
    """It can run no script, and ask nothing of another host."""
    import nh3

    def keep(element: str, attribute: str, value: str) -> str | None:
        is_picture = value.startswith("data:image/")
        loads = not is_picture if attribute == "src" else attribute == "style" and LOADS_IN_CSS.search(value)
        return (
            None if loads or (attribute == "href" and value.lower().lstrip().startswith("data:")) else value
        )

    return nh3.clean(
        html,
        attributes={**nh3.ALLOWED_ATTRIBUTES, "*": {"style", "title", "lang"}},
        attribute_filter=keep,
        url_schemes={"http", "https", "mailto", "data"},
    )
