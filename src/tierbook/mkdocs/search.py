"""What Material's search indexes of a course's pages.

Its parser is slow on each tag, and most of our tags mean nothing to it, so they go before it sees them.
"""

import re
from copy import copy
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page

ATTRIBUTES = r"""(?:[^<>"']++|"[^"]*+"|'[^']*+')*+"""
# A drawing's tick labels are no use to a search. An excluded heading is the parser's: it hides its section.
UNWANTED = re.compile(
    r"<(?:(svg)\b"
    r"""|(?!h[1-6]|input|img)(\w++)(?= (?:[^<>"'d]++|"[^"]*+"|d)*?(?<= )data-search-exclude[ =>])"""
    rf"""|(a)(?= class="headerlink")){ATTRIBUTES}>"""
)
INLINE_TAG = re.compile(rf"</?(?:span|a|em|strong|m(?!ain|enu)[a-z]+)\b(?!-){ATTRIBUTES}>")


def search_index(config: MkDocsConfig) -> Any:
    return getattr(config.plugins.get("material/search"), "search_index", None)


def index_text_only(config: MkDocsConfig) -> None:
    index = search_index(config)
    if index is None:
        return
    add = index.add_entry_from_context

    def add_text(page: Page) -> None:
        if page.content and 'class="tb-page"' in page.content:
            page = copy(page)
            page.content = searchable(page.content or "")
        add(page)

    index.add_entry_from_context = add_text


def searchable(html: str) -> str:
    kept, position = [], 0
    while opening := UNWANTED.search(html, position):
        kept.append(html[position : opening.start()])
        position = _end_of_element(html, opening[opening.lastindex or 0], opening.end())
    return INLINE_TAG.sub("", "".join(kept) + html[position:])


def _end_of_element(html: str, name: str, position: int) -> int:
    """Where the element that is open at `position` ends. One that is never closed is taken as empty."""
    depth = 1
    for tag in re.compile(rf"<(/?){name}(?![\w-]){ATTRIBUTES}>").finditer(html, position):
        depth += -1 if tag[1] else 1
        if not depth:
            return tag.end()
    return position
