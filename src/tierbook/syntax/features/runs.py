"""`python show`, and what heads a page whose cells share their names: a lab's buttons, and the download."""

from tierbook.syntax.cells.download import download_link
from tierbook.syntax.cells.editable import controls, feedback
from tierbook.syntax.cells.lab import Lab
from tierbook.syntax.cells.options import check_options
from tierbook.syntax.cells.shown import ShownCells, add_shown, code_html
from tierbook.syntax.page.draft import Draft, Feature
from tierbook.syntax.page.html import tag
from tierbook.syntax.page.output import Output
from tierbook.syntax.scanner.nodes import Fence


def _show(fence: Fence, draft: Draft) -> None:
    check_options(fence, ("raises", "alt"), draft)
    if not draft.matter.executes:
        return draft.place(lambda out: tag("div", code_html(fence.snippet.source), class_="tb-notebook-cell"))
    raises, alt = fence.options.get("raises") or None, fence.options.get("alt", "")
    return add_shown(draft, fence.location, snippet=fence.snippet, alt=alt, raises=raises)


def _add_tools(html: str, draft: Draft, out: Output) -> str:
    lab, shown = draft.values.run(Lab), draft.values.run(ShownCells)
    for run in (lab, shown):
        if run is not None:
            run.report(out)
    tools = download_link(html, draft, out)
    if lab is not None:
        buttons = controls(out, ("run_all", "reset_all")) + feedback(is_status=True)
        tools = (
            tag(
                "div",
                buttons + tag("p", out.words.html("lab.about")),
                class_="tb-lab",
                data_search_exclude=True,
            )
            + tools
        )
    end = html.find("</header>") + len("</header>") if "tb-header" in html else 0
    end = end or ("</h1>" in html and html.index("</h1>") + len("</h1>"))
    return html[:end] + tools + html[end:] if tools else html


FEATURE = Feature(fences={"show": _show}, polish=_add_tools)
