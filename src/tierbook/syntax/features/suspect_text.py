"""Text that is a mistake in a page of the format, and ordinary in any other."""

from tierbook.syntax.page.draft import Draft, Feature
from tierbook.syntax.scanner.marks import SuspectText


def _suspect_text(suspect: SuspectText, draft: Draft) -> str:
    if not draft.uses_format or (suspect.is_foreign and draft.notebook is not None):
        return suspect.text
    draft.problem(suspect.location, suspect.message)
    return ""


FEATURE = Feature(marks={SuspectText: _suspect_text})
