"""One page on its way from source to HTML: expanded, converted by Markdown, described, then finished."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from html import unescape

from tierbook.course.documents import GLOSSARY, Document
from tierbook.course.front_matter import FrontMatter
from tierbook.course.outline import Course
from tierbook.course.problems import Location, Problem
from tierbook.syntax.page import tokens
from tierbook.syntax.page.draft import Draft
from tierbook.syntax.page.html import tag
from tierbook.syntax.page.output import Output, problem_box
from tierbook.syntax.page.workshop import Workshop
from tierbook.syntax.scanner.lines import locate_lines
from tierbook.syntax.scanner.nodes import Line, Prose
from tierbook.syntax.scanner.structure import scan
from tierbook.syntax.usage import uses_format

ANCHOR_OR_BLOCK = re.compile(
    rf"""<[a-zA-Z][^<>]*?\s(?:id|(?<=<a )name)=["']([^"'<>]+)["']|{tokens.BLOCK}([{tokens.DIGITS}]+)"""
)
TITLE = re.compile(r"<h1\b[^>]*>(.*?)</h1>", re.DOTALL)
PERMALINK = re.compile(r'<a class="(?:headerlink|footnote-ref)".*?</a>')
CITATION_OR_LINK_TAG = re.compile(r' ?<a class="tb-citation".*?</a>|</?a\b[^>]*>')


@dataclass
class PageSource:
    path: str  # relative to the course's root
    text: str
    matter: FrontMatter
    problems: list[Problem] = field(default_factory=list)
    line_numbers: Sequence[int] = ()  # of each line of `text`, where the file is not Markdown


@dataclass
class Finished:
    html: str
    problems: list[Problem]
    files: dict[str, bytes]
    output: Output


class Manuscript:
    def __init__(self, workshop: Workshop, document: Document, source: PageSource, markdown: str) -> None:
        """`document.title` starts as the title that the navigation or the front matter gives, if any."""
        self.workshop = workshop
        self.document = document
        self.source = source
        self.draft = Draft(workshop, document)
        self.draft.uses_format = bool(
            workshop.settings.all_pages
            or workshop.chapters.of(document.source)
            or source.matter.question
            or uses_format(scan([Line(text, Location("", 1)) for text in markdown.split("\n")]), workshop)
        )
        self.needs_companions = self.draft.uses_format or document.source == GLOSSARY
        self.given_title = document.title
        self._given_title: tokens.Fragment | None = None
        self._html = ""
        self._fragments: dict[tokens.Fragment, str] = {}
        self._problems = [*source.problems, *source.matter.problems]

    def expand(self, seen: list[str], foreign_blocks: Collection[str]) -> list[str]:
        """The Markdown with placeholders. The page's code starts to run."""
        source, draft, features = self.source, self.draft, self.workshop.features
        lines = locate_lines(seen, source.text, source.path, source.line_numbers)
        if tokens.RESERVED.search("".join(seen)):
            lines = [Line(tokens.RESERVED.sub("\ufffd", text), location) for text, location in lines]
        nodes = scan(lines)
        draft.foreign_blocks = foreign_blocks
        draft.uses_format = draft.uses_format or uses_format(nodes, self.workshop)  # A snippet may.
        for feature in features:
            if feature.start:
                feature.start(nodes, draft)
        draft.expand(nodes)
        self._expand_front_matter()
        for feature in features:
            if feature.finish:
                feature.finish(draft)
        draft.expand([])
        draft.values.request()
        draft.tasks.start()
        draft.uses_format = draft.uses_format or bool(self.document.levels)
        return draft.lines if draft.slots or self.needs_companions else [line.text for line in lines]

    def _expand_front_matter(self) -> None:
        matter, start = self.source.matter, Location(self.source.path, 1)
        if matter.question:
            question = tokens.RESERVED.sub("", matter.question)
            self.draft.question = self.draft.inline(question, matter.locations.get("question", start))
        title = Line(tokens.RESERVED.sub("", self.given_title), matter.locations.get("title", start))
        if self.draft.uses_format and uses_format([Prose([title])], self.workshop):
            self._given_title = self.draft.inline(*title)

    def converted(self, html: str, fallback_title: str) -> None:
        """Take Markdown's HTML, and note each id in it with its level."""
        self.document.title = fallback_title
        anchors, level = self.document.anchors, None
        for match in ANCHOR_OR_BLOCK.finditer(html):
            if match[2]:
                level = self.draft.slots[tokens.number_of(match[2])].level
            elif (anchor := unescape(match[1])) not in anchors:
                anchors[anchor] = level
            elif self.draft.uses_format:
                self._report_repeated(anchor)
        self._html, self._fragments = tokens.lift_fragments(html, self.draft.fragments)

    def _report_repeated(self, anchor: str) -> None:
        written = re.compile(r"\{:? *#" + re.escape(anchor) + r"(?![\w-])")
        lines = self.source.text.split("\n")
        places = [
            line.location
            for line in locate_lines(lines, self.source.text, self.source.path, self.source.line_numbers)
            if written.search(line.text)
        ]
        if places:  # Ids inside pasted HTML, such as SVG, are not ours to judge.
            self._problems.append(Problem(places[-1], f"duplicate id '{anchor}' in this page; rename one"))

    def describe(self, course: Course) -> None:
        """Work out the text that other pages show of this one."""
        if not self.draft.slots and not self.draft.uses_format:
            return
        out = self.output(course)
        if self._given_title:
            self.given_title = out.text(self._given_title)
        title = TITLE.search(self._html)
        self.document.title = (
            out.plain(PERMALINK.sub("", title[1])) if title else self.given_title or self.document.title
        )
        if self.draft.question:
            self.document.question = CITATION_OR_LINK_TAG.sub("", out.html(self.draft.question))
        for description in self.draft.descriptions:
            description(out)

    def output(self, course: Course, base: str = "") -> Output:
        return Output(self.draft, self._fragments, course, base)

    def finish(self, course: Course, site_problems: Sequence[Problem] = ()) -> Finished:
        """The page's HTML. Problems of the whole site, and those with no place of their own, are on top."""
        out = self.output(course)
        for problem in self._problems:
            out.report(problem)
        html = out.fill(self._html)
        for feature in self.workshop.features:
            if feature.polish:
                html = feature.polish(html, out)
        html = "".join(map(problem_box, site_problems[:20])) + out.leftover_problems() + html
        if self.draft.uses_format:
            html = tag("div", class_="tb-page", hidden=True) + html
        return Finished(html, sorted(out.problems), out.files, out)
