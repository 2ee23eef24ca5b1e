"""The Python-Markdown extension that takes one page through the format."""

from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor

if TYPE_CHECKING:
    from tierbook.syntax.manuscript import Manuscript

# What the format relies on. Only pages that use the format get them, so a site's other pages do not change.
COMPANIONS = ("admonition", "attr_list", "def_list", "pymdownx.superfences")


class FormatExtension(Extension):
    def __init__(self, manuscript: "Manuscript") -> None:
        super().__init__()
        self.manuscript = manuscript

    def extendMarkdown(self, md: Markdown) -> None:
        # After snippets (32) brings in its text, and before critic (31.1) and raw fences (31.05) rewrite any.
        md.preprocessors.register(_Expand(md, self.manuscript), "tierbook", 31.5)
        # Either side of toc and of MkDocs' list of anchors (both 5).
        md.treeprocessors.register(_ReserveIds(md, self.manuscript), "tierbook-reserve", 5.5)
        md.treeprocessors.register(_ReleaseIds(md), "tierbook-release", 4.5)


class _Expand(Preprocessor):
    def __init__(self, md: Markdown, manuscript: "Manuscript") -> None:
        super().__init__(md)
        self.manuscript = manuscript

    def run(self, lines: list[str]) -> list[str]:
        processors = self.md.parser.blockprocessors
        foreign = getattr(processors["blocks"], "blocks", ()) if "blocks" in processors else ()
        lines = self.manuscript.expand(lines, foreign)
        if self.manuscript.draft.uses_format and not self.manuscript.needs_companions:
            # Only a snippet uses the format. It is too late for a companion that has a preprocessor.
            self.md.registerExtensions([name for name in COMPANIONS if "fences" not in name], {})
        return lines


class _ReserveIds(Treeprocessor):
    """Labels are still placeholders. Stand-ins keep headings off their ids, and make links to them valid."""

    def __init__(self, md: Markdown, manuscript: "Manuscript") -> None:
        super().__init__(md)
        self.manuscript = manuscript

    def run(self, root: Element) -> None:
        stand_ins = SubElement(root, "tierbook")
        for label in self.manuscript.document.labels:
            SubElement(stand_ins, "span", id=label.id)


class _ReleaseIds(Treeprocessor):
    def run(self, root: Element) -> None:
        for stand_ins in root.findall("tierbook"):
            root.remove(stand_ins)
