"""The captions of numbered figures and tables."""

from html import escape

from tierbook.course.documents import Label
from tierbook.syntax.page.html import tag
from tierbook.syntax.page.output import Output


def caption_html(label: Label, caption: str, out: Output, badge: str = "") -> str:
    """The first paragraph starts with the label's name, and the last ends with the `badge`."""
    name, caption = tag("span", escape(out.name(label)), class_="tb-figure__name"), caption.strip()
    html = f"<p>{name} {caption[3:]}" if caption.startswith("<p>") else tag("p", name) + caption
    if not badge:
        return html
    return f"{html[:-4]} {badge}</p>" if html.endswith("</p>") else html + tag("p", badge)
