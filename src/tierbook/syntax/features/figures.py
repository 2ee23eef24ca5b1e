"""The block `figure`: a script's drawing, with its number, caption, status, download and code."""

import re
from html import escape
from typing import Any

from tierbook.course.problems import near_match
from tierbook.jobs.job import Job
from tierbook.kernel.drawing import markup
from tierbook.syntax.page.draft import Draft, Feature
from tierbook.syntax.page.html import highlight, tag
from tierbook.syntax.page.output import Output
from tierbook.syntax.page.tasks import Task
from tierbook.syntax.scanner.nodes import Block, Option

STATUSES = ("schematic", "simulated", "measured", "reproduced")
TARGET = re.compile(r"(?P<script>[^./\\:]+(?:/[^./\\:]+)*)(?:\.py)?(?:\.(?P<function>\w+))?")


def _figure(block: Block, draft: Draft) -> None:
    options = draft.options(block, required=("status", "alt"), optional=("id",))
    anchor = options.get("id", Option("", block.location))
    label = draft.label(anchor.text, "figure", anchor.location)
    status = _status(options.get("status"), draft)
    alt = draft.inline(options["alt"].text, options["alt"].location) if "alt" in options else None
    task = _submit(block, draft)
    caption = draft.markdown(block.children)

    def render(out: Output) -> str:
        value = out.result(task, f"the figure '{block.argument}' failed: ") if task else None
        if value and "mistake" in value:
            out.problem(block.location, value["mistake"])
        drawing = tools = ""
        if value and "drawing" in value:
            description = out.text(alt) if alt else ""
            drawing = markup.inline(value["drawing"], description, f"{label.source} {label.position}")
            tools = _tools(out, value, description, re.sub(r"\W+", "-", anchor.text or block.argument))
        name = tag("span", escape(out.name(label)), class_="tb-figure__name")
        badge = status and tag(
            "span",
            out.words.html(f"figure.{status}"),
            class_="tb-figure__status",
            title=out.words.text(f"figure.{status}.meaning"),
        )
        # A caption must come last in its figure, so the tools are in it.
        words = tag("figcaption", _run_in(name, out.html(caption).strip(), badge) + tools)
        return tag("figure", drawing + words, id=anchor.text or None, class_="tb-figure")

    draft.place(render)


def _status(option: Option | None, draft: Draft) -> str:
    if option is None or option.text.lower() in STATUSES:
        return option.text.lower() if option else ""
    hint = near_match(option.text, STATUSES) or f"; it is one of {', '.join(STATUSES)}"
    draft.problem(option.location, f"unknown status '{option.text}'{hint}")
    return ""


def _submit(block: Block, draft: Draft) -> Task | None:
    target = TARGET.fullmatch(block.argument.removesuffix("()"))
    if not target:
        fault = f"'{block.argument}' names no figure" if block.argument else "this figure names no script"
        draft.problem(
            block.location, f"{fault}; write '/// figure | script' or '/// figure | script.function'"
        )
        return None
    job = Job("tierbook.authors_python.figures.scripts:run", target.groupdict(), block.argument)
    return draft.submit(job, block.location)


def _run_in(name: str, caption: str, badge: str) -> str:
    """Start the caption's first paragraph with the name, and end its last with the status."""
    html = f"<p>{name} {caption[3:]}" if caption.startswith("<p>") else tag("p", name) + caption
    return f"{html[:-4]} {badge}</p>" if html.endswith("</p>") else html + tag("p", badge)


def _tools(out: Output, value: dict[str, Any], alt: str, name: str) -> str:
    url = out.publish(f"figures/{name[:80]}.svg", markup.standalone(value["drawing"], alt).encode())
    link = tag(
        "a",
        out.words.html("figure.download"),
        class_="tb-figure__download",
        href=url,
        download=f"{name}.svg",
        data_search_exclude=True,
    )
    code = tag("summary", out.words.html("figure.code")) + highlight(value["code"])
    return link + tag("details", code, class_="tb-figure__code tb-fold", data_search_exclude=True)


FEATURE = Feature(blocks={"figure": _figure})
