"""Paragraphs, lists, tables, cells and the format's blocks."""

import posixpath
import re
from collections.abc import Callable
from textwrap import indent
from urllib.parse import unquote

from tierbook.course.documents import GLOSSARY
from tierbook.importing.nodes import Node, plain, walk
from tierbook.importing.writing.context import Context
from tierbook.importing.writing.formulas import formula, placeholders
from tierbook.importing.writing.inline import code, escaped, html, inline, one_line, paragraph
from tierbook.syntax.features.figures import PICTURE_SUFFIXES
from tierbook.syntax.page.embeds import is_remote

STYLES = {"hint": "tip", "important": "info", "seealso": "info", "caution": "warning", "attention": "warning"}
STYLES |= {"error": "danger"}
LISTS = ("bullet_list", "ordered_list")
HAS_ITS_OWN_ID = ("heading", "math", "figure", "numbered_table", "exercise", "theorem")
SEPARATOR = "<!-- -->"


class Writer:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.depth = 0  # of the format's blocks
        self.in_exercise = False
        self.cited_footnotes: set[str] = set()

    def page(self) -> str:
        context, page = self.context, self.context.page
        labels = (node.options["label"] for node in walk(page.nodes) if node.kind == "footnote_reference")
        context.defined_footnotes = set(labels)
        self.cited_footnotes = {
            node.options["label"] for node in walk(page.nodes) if node.kind == "footnote_ref"
        }
        body = "\n\n".join([self.blocks(page.nodes), *context.footnotes])
        has_cells = any(node.kind == "cell" for node in walk(page.nodes))
        matter = [f"chapter: {page.number}"] * bool(page.number) + ["lab: true"] * context.is_lab
        matter += ["execute: false"] * (not page.executes and (has_cells or not context.book.executes))
        return "\n".join(["---", *matter, "---", ""] if matter else []) + body + "\n"

    def blocks(self, nodes: list[Node]) -> str:
        pieces = []
        for last, node in zip([None, *nodes], nodes, strict=False):
            if last and last.kind == node.kind and node.kind in (*LISTS, "blockquote"):
                pieces.append(SEPARATOR)
            if node.id and node.kind not in HAS_ITS_OWN_ID:
                pieces.append(f'<a id="{node.id}"></a>')
            write: Callable[[Node], str] = getattr(self, f"_{node.kind}", self._inline)
            pieces.append(write(node))
        return "\n\n".join(filter(None, pieces))

    def _inline(self, node: Node) -> str:
        return "" if node.kind == "target" else paragraph([node], self.context)

    def _paragraph(self, node: Node) -> str:
        text = paragraph(node.children, self.context)
        return re.sub(r"^\[(?=[ xX]\])", "&#91;", text) if self.in_exercise else text  # no choice

    def _heading(self, node: Node) -> str:
        text = re.sub(r"[#}]$", lambda last: f"\\{last[0]}", one_line(node.children, self.context))
        text = re.sub(r"^L(?=[123]\b)", "&#76;", text)  # no level
        has_id = node.id and not node.options.get("is_title")
        return f"{'#' * int(node.options['tag'][1])} {text}" + (f" {{#{node.id}}}" if has_id else "")

    def _hr(self, node: Node) -> str:
        return "* * *"

    def _html_block(self, node: Node) -> str:
        return html(node, self.context).strip()

    def _comment(self, node: Node) -> str:
        text = "\n".join(filter(str.strip, re.sub("--+", "-", node.text).replace("```", "'''").split("\n")))
        return f"<!-- {text.strip()} -->"

    def _blockquote(self, node: Node) -> str:
        return "\n".join(f"> {line}".rstrip() for line in self.blocks(node.children).split("\n"))

    def _bullet_list(self, node: Node) -> str:
        items = []
        for number, item in enumerate(node.children, int(node.options.get("start", 1))):
            is_tight = all(child.options.get("hidden") or child.kind in LISTS for child in item.children)
            body = self._hanging(item)
            if is_tight and len(item.children) == 2:
                body = body.replace("\n\n", "\n", 1)
            marker = "-" if node.kind == "bullet_list" else f"{number}."
            items.append(f"{marker} {body}")
        return ("\n\n" if any("\n\n" in item for item in items) else "\n").join(items)

    _ordered_list = _bullet_list

    def _hanging(self, item: Node) -> str:
        """What follows a marker. Only a paragraph can share the marker's line."""
        body = self.blocks(item.children)
        if not body or item.children[0].kind != "paragraph":
            body = f"{SEPARATOR}\n\n{body}".rstrip()
        return indent(body, "    ").lstrip()

    def _dl(self, node: Node) -> str:
        text = ""
        for item in node.children:
            if item.kind == "dt":
                text += f"\n\n{paragraph(item.children, self.context)}"
            else:
                text += f"\n:   {self._hanging(item)}"
        return text.strip()

    def _glossary(self, node: Node) -> str:
        context = self.context
        if context.page.destination == GLOSSARY and node in context.page.nodes:
            return self.blocks(node.children)
        destination, context.page.destination = context.page.destination, GLOSSARY
        context.glossary.append(self.blocks(node.children))
        context.page.destination = destination
        context.remark(node, f"a course has one glossary, so these terms are now in docs/{GLOSSARY}")
        return f"[Glossary]({context.relative(GLOSSARY)})"

    def _footnote_reference(self, node: Node) -> str:
        if node.options["label"] not in self.cited_footnotes:
            return self.blocks(node.children)
        return f"[^{node.options['label']}]: {self._hanging(node)}"

    def _table(self, node: Node) -> str:
        rows = [row.children for row in walk(node.children) if row.kind == "tr"]
        width = max(1, *map(len, rows))
        rules = {"text-align:left": ":--", "text-align:center": ":-:", "text-align:right": "--:"}
        lines = [[self._table_cell(cell) for cell in row] for row in rows]
        lines[0] = lines[0] if any(lines[0]) else ["&nbsp;"]  # Markdown needs a header.
        lines.insert(1, [rules.get(cell.options.get("style", ""), "---") for cell in rows[0]])
        filled = (
            line + ["---" if number == 1 else ""] * (width - len(line)) for number, line in enumerate(lines)
        )
        return "\n".join(f"| {' | '.join(line)} |" for line in filled)

    def _table_cell(self, cell: Node) -> str:
        def flat(node: Node) -> list[Node]:
            if node.kind in ("paragraph", "list_item", *LISTS):
                return [each for child in node.children for each in flat(child)] + [node.new("hardbreak")]
            kinds = {"math": "math_inline_double", "code": "code_inline", "fence": "code_inline"}
            node.kind = kinds.get(node.kind, node.kind)
            return [node]

        text = one_line([each for child in cell.children for each in flat(child)], self.context)
        text = re.sub(r"(?:<br> ?)+$", "", text)
        return re.sub(
            r"(`+).*?\1|(?<!\\)\$.*?(?<!\\)\$|\|", lambda found: r"\|" if found[0] == "|" else found[0], text
        )

    def _math(self, node: Node) -> str:
        tex = formula(node, self.context)
        if tex is None:
            labels = placeholders(node)
            return _fence("tex", node.text.strip("\n")) + (labels and f"\n\n$$ {labels} $$")
        lines = [tex, rf"\label{{{node.id}}}" if node.id else ""]
        # Markdown would take such a line for a rule, a heading, a quote or a comment.
        text = re.sub(r"(?m)^ *(?=[#>]|<!|[-=]+$)", "{} ", "\n".join(filter(None, lines)))
        return f"$$\n{text}\n$$" if text else ""

    def _code(self, node: Node) -> str:
        language = re.match(r"[\w+-]*", node.options.get("language") or node.options.get("info", ""))
        return _fence(language[0] if language else "", node.text.strip("\n"))

    _fence = _code_block = _colon_fence = _code

    def _cell(self, node: Node) -> str:
        tags = node.options["tags"]
        if "language" in node.options:
            is_hidden = "remove-cell" in tags or "remove-input" in tags
            return "\n\n".join(
                filter(
                    None, [self._comment(node) if is_hidden else self._code(node), self.blocks(node.children)]
                )
            )
        options = {
            "tags": " ".join(tags),
            "alt": " ".join(node.options["alt"].replace('"', "”").replace("`", "'").split()),
        }
        info = "".join(f' {name}="{value}"' for name, value in options.items() if value)
        text = (
            _fence(f"python {'run' if self.context.is_lab else 'show'}{info}", node.text)
            if node.text.strip()
            else ""
        )
        return f"{text}\n\n{self._block('output', node.children)}" if node.children else text

    def _block(
        self, name: str, body: list[Node], argument: str = "", last: Callable[[], str] = str, **options: str
    ) -> str:
        """`last` writes what ends the body."""
        slashes = "/" * (3 + self.depth)
        self.depth += 1
        inside = "\n\n".join(filter(None, [self.blocks(body), last()]))
        self.depth -= 1
        lines = [f"{slashes} {name}" + (f" | {argument}" if argument else "")]
        lines += (f"    {key}: {_option(value)}" for key, value in options.items() if value)
        return "\n".join(
            [*lines, *([""] if inside and len(lines) > 1 else []), *filter(None, [inside]), slashes]
        )

    def _theorem(self, node: Node) -> str:
        block = self._block(
            node.text, node.children, one_line(node.title, self.context), id=node.id * (node.text != "proof")
        )
        return f'<a id="{node.id}"></a>\n\n{block}' if node.id and node.text == "proof" else block

    def _figure(self, node: Node) -> str:
        shown = [child for child in node.children if child.kind == "cell" or _pictures(child)]
        words = [
            node.new("paragraph", "", node.title),
            *(child for child in node.children if child not in shown),
        ]
        pictures = [image for child in shown for image in _pictures(child)]
        for image in pictures:
            image.children = (
                image.children
                if plain(image.children)
                else [image.new("text", plain(words).partition(". ")[0])]
            )
        files = [self.context.file_at(str(image.options["src"]), image) for image in pictures]
        if not any(map(_has_output, shown)) and not (files and files[0]):
            self.context.remark(
                node, "this figure shows no picture of its own, so it is numbered as an example"
            )
            return self._block("example", [*shown, *words], id=node.id)
        has_width = any(each.kind == "attributes" or each.options.get("width") for each in walk(shown))
        if len(files) == 1 == len(shown) and files[0] and not has_width and _is_a_picture(files[0]):
            path = files[0] if is_remote(files[0]) else unquote(files[0])
            alt = escaped(plain(pictures[0].children)) or posixpath.basename(path)
            return self._block("figure", words, path, id=node.id, alt=alt)
        # A figure of figures has one number, so its parts give their pictures, and letters in its caption.
        parts = [child for child in shown if child.kind == "figure"]
        for letter, part in enumerate(parts):
            words[0].children += [
                *_anchor(part),
                part.new("text", f" ({chr(97 + letter % 26)}) "),
                *part.title,
            ]
        shown = [each for child in shown for each in (child.children if child in parts else [child])]
        return self._block("figure", [*shown, *words], id=node.id)

    def _numbered_table(self, node: Node) -> str:
        caption = one_line(node.title, self.context)
        if not (caption or node.id):
            return self.blocks(node.children)
        if any(
            child.kind == "td" or _has_output(child) or "<table" in child.text
            for child in walk(node.children)
        ):
            return self._block("table", node.children, id=node.id, caption=caption)
        self.context.remark(
            node, "this table has no rows that Tierbook reads, so it is numbered as an example"
        )
        return self._block("example", node.children, caption, id=node.id)

    def _exercise(self, node: Node) -> str:
        title = one_line(node.title, self.context)
        if self.in_exercise:
            return self._block("example", node.children, title, id=node.id)
        solution = next((child for child in node.children if child.options.get("is_joined")), None)
        hints = [
            child
            for child in node.children
            if child.kind == "callout"
            and child.options["style"] == "hint"
            and child.children
            and not child.id
        ]

        def ending() -> str:
            parts = [self._block("hint", hint.children) for hint in hints]
            body = solution.children if solution else []
            return "\n\n".join(
                [*parts, self._block("solution", [*_anchor(solution), *body], "" if body else "none")]
            )

        self.in_exercise = True
        text = self._block(
            "try",
            [each for each in node.children if each not in (solution, *hints)],
            title,
            ending,
            id=node.id,
        )
        self.in_exercise = False
        return text

    def _solution(self, node: Node) -> str:
        target = self.context.targets.find(node.text, self.context.page) if node.text else None
        title = f"Solution to [](#{target.node.id})" if target and target.is_numbered else "Solution"
        return self._indented(f'??? success "{title}"', node)

    def _callout(self, node: Node) -> str:
        style, title = node.options["style"], one_line(node.title, self.context).replace('"', "&quot;")
        title = title or ({"seealso": "See also"}.get(style, style.title()) if style in STYLES else "")
        kind = STYLES.get(style) or re.sub("[^a-z]", "", style) or "note"
        opening = f"{'???' if node.options['is_folded'] else '!!!'} {kind}"
        return self._indented(opening + (f' "{title}"' if title else ""), node)

    def _tab(self, node: Node) -> str:
        return self._indented(f'=== "{one_line(node.title, self.context) or "…"}"', node)

    def _indented(self, opening: str, node: Node) -> str:
        return f"{opening}\n\n{indent(self.blocks(node.children), '    ')}".rstrip()

    def _video(self, node: Node) -> str:
        address = self.context.file_at(node.text, node) or ""
        if not re.fullmatch(r"https?://\S+|[^:]+\.(?:mp4|m4v|mov|webm|ogv)", address):
            self.context.remark(
                node, f"the video '{node.text[:100]}' is not in the book, so its name shows instead"
            )
            return "\n\n".join(filter(None, [code(node.text), self.blocks(node.children)]))
        title = inline(
            [node.new("text", node.options["name"] or plain(node.children) or "Video")], self.context
        )
        return self._block("video", node.children, address, title=title)


def _fence(info: str, text: str) -> str:
    ticks = "`" * max([3, *(len(run) + 1 for run in re.findall("`{3,}", text))])
    return f"{ticks}{info}\n{text}\n{ticks}"


def _option(value: str) -> str:
    """An option that looks quoted, or like a word and a comment, would lose part of itself."""
    is_misread = re.match(r"""["'>|]|\S+\s+#""", value)
    return "'{}'".format(value.replace("'", "''")) if is_misread else value


def _pictures(node: Node) -> list[Node]:
    """Those of a paragraph that holds nothing else, or of a figure within a figure."""
    if node.kind == "figure":
        return [image for child in node.children for image in _pictures(child)]
    kinds = {child.kind for child in node.children if child.kind != "text" or child.text.strip()}
    is_pictures = node.kind == "paragraph" and kinds <= {"image", "attributes", "softbreak"}
    return [child for child in node.children if child.kind == "image"] if is_pictures else []


def _anchor(node: Node | None) -> list[Node]:
    """What keeps the id of a node whose content goes into another's block."""
    return [Node("target", node.location, id=node.id)] if node and node.id else []


def _has_output(node: Node) -> bool:
    hidden = {"remove-cell", "remove-output", "skip-execution"}
    return node.kind == "cell" and "language" not in node.options and not hidden & {*node.options["tags"]}


def _is_a_picture(address: str) -> bool:
    return is_remote(address) or address.lower().endswith(tuple(f".{each}" for each in PICTURE_SUFFIXES))
