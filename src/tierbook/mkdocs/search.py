"""What Material's search indexes of a course's pages."""

import re
from copy import copy
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page

from tierbook.syntax.page.html import TAG

DRAWING = re.compile(r"<svg\b.*?</svg>", re.DOTALL)
MARKED_UP_TEXT = re.compile(r"<math\b.*?</math>|(?<=<code>)<span\b.*?(?=</code>)", re.DOTALL)


def search_index(config: MkDocsConfig) -> Any:
    return getattr(config.plugins.get("material/search"), "search_index", None)


def index_text_only(config: MkDocsConfig) -> None:
    """Leave out drawings, whose tick labels are no use to a search, and the many tags of maths and code."""
    index = search_index(config)
    if index is None:
        return
    add = index.add_entry_from_context

    def add_text(page: Page) -> None:
        if page.content and 'class="tb-page"' in page.content:
            content = MARKED_UP_TEXT.sub(lambda match: TAG.sub("", match[0]), DRAWING.sub("", page.content))
            page = copy(page)
            page.content = content
        add(page)

    index.add_entry_from_context = add_text
