"""The fences that a notebook's page is made with: its code cells; and its pictures."""

import json
import posixpath
import re
from contextlib import suppress
from html import escape, unescape
from typing import Any
from urllib.parse import quote, unquote

from tierbook.course.problems import Location
from tierbook.syntax.cells.lab import add_to_lab, is_lab
from tierbook.syntax.cells.shown import ShownCells, add_shown, code_html
from tierbook.syntax.cells.tags import with_tags
from tierbook.syntax.notebooks.outputs import EXTENSIONS, image_bytes
from tierbook.syntax.page.draft import Draft, Feature
from tierbook.syntax.page.output import Output
from tierbook.syntax.scanner.nodes import Fence, Node, Snippet

IMAGE_SOURCE = re.compile(r"""(<img\b[^<>]*?\ssrc=)(["'])(.*?)\2""")


def _start(nodes: list[Node], draft: Draft) -> None:
    first = next((node for node in nodes if isinstance(node, Fence)), None)
    if draft.document.source.endswith(".ipynb") and first and first.language == "notebook":
        notebook = draft.notebook = json.loads(first.snippet.source)
        notebook |= {
            "path": first.location.path,
            "unplaced": {cell["role"]: cell for cell in notebook["cells"]},
        }
        if not is_lab(draft):
            draft.values.begin(ShownCells(draft.tasks, first.location, notebook))


def _file(fence: Fence, draft: Draft) -> None:
    if draft.notebook is None:
        draft.write(*(line.text for line in fence.lines))


def _cell(fence: Fence, draft: Draft) -> None:
    if draft.notebook is None or not (cell := draft.notebook["unplaced"].pop(fence.snippet.source, None)):
        return draft.write(*(line.text for line in fence.lines))
    places = tuple(Location(fence.location.path, number) for number in cell["numbers"])
    snippet, tags = Snippet(cell["source"], places[0], places), cell["tags"]
    if not is_lab(draft):
        return add_shown(
            draft, places[0], snippet=snippet, tags=tags, alt=cell["alt"], saved_outputs=cell["saved_outputs"]
        )
    if "skip-execution" in tags:
        return draft.place(lambda out: with_tags(code_html(snippet.source), "", tags, "", out))
    raises = "*" if "raises-exception" in tags else None
    return add_to_lab(draft, snippet=snippet, location=places[0], tags=tags, alt=cell["alt"], raises=raises)


def _polish(html: str, draft: Draft, out: Output) -> str:
    if (notebook := draft.notebook) is None:
        return html
    for cell in list(notebook["unplaced"].values())[:1]:
        cause = "a fence or comment in the Markdown above this cell is never closed; end it"
        out.problem(Location(notebook["path"], cell["numbers"][0]), cause)
    return IMAGE_SOURCE.sub(
        lambda image: f'{image[1]}"{escape(_source(unescape(image[3]), notebook, out))}"', html
    )


def _source(source: str, notebook: dict[str, Any], out: Output) -> str:
    """Where a picture is on the site, if it is an attachment, or in an `<img>` typed as Jupyter needs it."""
    if source.startswith("attachment:"):
        return _attachment(unquote(source.removeprefix("attachment:")), notebook, out)
    path = unquote(source)
    beside_notebook, beside_page = (
        posixpath.normpath(posixpath.join(posixpath.dirname(home), path))
        for home in (out.document.source, unquote(out.document.url))
    )
    docs = out.settings.docs
    if ":" in path or path.startswith("/") or (docs / beside_page).is_file():
        return source
    return out.url(quote(beside_notebook)) if (docs / beside_notebook).is_file() else source


def _attachment(key: str, notebook: dict[str, Any], out: Output) -> str:
    for number, attachment in enumerate(notebook["attachments"]):
        if key == (str(number) if attachment["bundle"] else attachment["name"]):
            for kind in sorted(attachment["bundle"].keys() & EXTENSIONS):
                with suppress(ValueError, TypeError):
                    data = image_bytes(kind, attachment["bundle"][kind])
                    return out.publish(f"notebooks/attachment.{EXTENSIONS[kind]}", data)
            message = f"the attachment '{attachment['name']}' is missing, or no picture; paste it in again"
            out.problem(Location(notebook["path"], attachment["line"]), message)
    return ""


FEATURE = Feature(fences={"notebook file": _file, "notebook cell": _cell}, start=_start, polish=_polish)
