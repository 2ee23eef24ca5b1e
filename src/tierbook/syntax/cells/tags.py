"""What a notebook's tags hide of a cell."""

from collections.abc import Collection

from tierbook.syntax.page.html import tag
from tierbook.syntax.page.output import Output


def with_tags(code: str, output: str, tags: Collection[str], role: str, out: Output) -> str:
    """A cell's HTML. Its `role` marks its place for the download."""
    html = _fold(code, "code", "hide-input" in tags, out) + _fold(
        output, "output", "hide-output" in tags, out
    )
    html = "" if "remove-cell" in tags else _fold(html, "code", "hide-cell" in tags, out)
    return html and tag("div", html, class_="tb-notebook-cell", data_tb_cell=role)


def _fold(html: str, word: str, is_folded: bool, out: Output) -> str:
    if not html or not is_folded:
        return html
    return tag("details", tag("summary", out.words.html(f"notebook.{word}")) + html, class_="tb-fold")
