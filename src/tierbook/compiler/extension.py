"""The Python-Markdown extension that takes one page through the format."""

from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor

from tierbook.compiler.github import follow_github
from tierbook.compiler.page import CompiledPage

# What the format relies on. Only pages that use the format get them, so a site's other pages do not change.
REQUIRED_EXTENSIONS = ("admonition", "attr_list", "def_list", "sane_lists", "pymdownx.superfences")


class FormatExtension(Extension):
    def __init__(self, page: CompiledPage) -> None:
        super().__init__()
        self.page = page

    def extendMarkdown(self, md: Markdown) -> None:
        # After snippets (32) brings in its text, and before critic (31.1) and raw fences (31.05) rewrite any.
        md.preprocessors.register(_Expand(md, self.page), "tierbook", 31.5)
        # Either side of toc and of MkDocs' list of anchors (both 5).
        md.treeprocessors.register(_ReserveIds(md, self.page), "tierbook-reserve", 5.5)
        md.treeprocessors.register(_ReleaseIds(md), "tierbook-release", 4.5)
        if self.page.draft.follows_github:
            follow_github(md)


class _Expand(Preprocessor):
    def __init__(self, md: Markdown, page: CompiledPage) -> None:
        super().__init__(md)
        self.page = page

    def run(self, lines: list[str]) -> list[str]:
        processors = self.md.parser.blockprocessors
        foreign = getattr(processors["blocks"], "blocks", ()) if "blocks" in processors else ()
        lines = self.page.expand(lines, foreign)
        if self.page.draft.uses_format and not self.page.needs_extensions:
            # Only a snippet uses the format. It is too late for an extension that has a preprocessor.
            self.md.registerExtensions([name for name in REQUIRED_EXTENSIONS if "fences" not in name], {})
        return lines


class _ReserveIds(Treeprocessor):
    """Labels are still placeholders. Stand-ins keep headings off their ids, and make links to them valid."""

    def __init__(self, md: Markdown, page: CompiledPage) -> None:
        super().__init__(md)
        self.page = page

    def run(self, root: Element) -> None:
        stand_ins = SubElement(root, "tierbook")
        for label in self.page.document.labels:
            SubElement(stand_ins, "span", id=label.id)


class _ReleaseIds(Treeprocessor):
    def run(self, root: Element) -> None:
        for stand_ins in root.findall("tierbook"):
            root.remove(stand_ins)
