"""Text that is a mistake in a page of the format, and ordinary in any other."""

from tierbook.syntax.page.draft import Draft
from tierbook.syntax.page.feature import Feature
from tierbook.syntax.scanner.marks import Doubt


def _doubt(doubt: Doubt, page: Draft) -> str:
    if not page.uses_format:
        return doubt.text
    page.problem(doubt.location, doubt.message)
    return ""


FEATURE = Feature(marks={Doubt: _doubt})
