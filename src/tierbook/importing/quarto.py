"""Quarto's cells, divs, captions and shortcodes."""

import re
from typing import Any

from tierbook.importing.book import dig, words
from tierbook.importing.cells import cell
from tierbook.importing.nodes import Node, gather, plain, walk
from tierbook.importing.parsing import attributes
from tierbook.importing.reader import Reader

THEOREMS = {"thm": "theorem", "lem": "lemma", "cor": "corollary", "prp": "proposition", "cnj": "proposition"}
THEOREMS |= {"def": "definition", "exm": "example", "rem": "remark", "alg": "definition"}
TRAILING_ATTRIBUTES = re.compile(r"\s*\{((?:[#.-]|[\w-]+=)[^{}]*)\}\s*$")
CAPTION = re.compile(r"(?:Table)?: ")


class Quarto:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader

    def convert(self, nodes: list[Node]) -> list[Node]:
        return self._in_order(gather(nodes, "div", "div_end"))

    def _in_order(self, nodes: list[Node]) -> list[Node]:
        converted: list[Node] = []
        for node in nodes:
            last = converted[-1] if converted else None
            if last and last.kind == "table" and (caption := _caption(node)):
                given, title = _take_attributes(caption), self.convert(caption)
                converted[-1] = last.new("numbered_table", "", [last]).named(given.get("id"), title=title)
            elif node.kind == "table" and last and (caption := _caption(last)):
                given = _take_attributes(caption)
                converted[-1] = node.new("numbered_table", "", self._convert(node)).named(
                    given.get("id"), title=caption
                )
            else:
                converted += self._convert(node)
        return converted

    def _inline(self, text: str, at: Node) -> list[Node]:
        return self.convert(self.reader.inline(text, at))

    def _convert(self, node: Node) -> list[Node]:
        match node.kind:
            case "div":
                return self._div(node, attributes(node.options["info"]))
            case "div_end":
                return [self.reader.unshown(node, ":::", "this closes no div")]
            case "fence":
                return self._fence(node, node.options["info"])
            case "raw_cell":
                return [self._cell(node, node.options["language"], node.options["given"])]
            case "paragraph" if {child.kind for child in node.children} - {"softbreak"} == {"shortcode"}:
                return [
                    each
                    for child in node.children
                    if child.text
                    for each in self._shortcode(child, is_alone=True)
                ]
            case "shortcode":
                return self._shortcode(node, is_alone=False)
            case "code_inline" if node.text.startswith(("{python} ", "{r} ", "r ")):
                if node.text.startswith("{python}"):
                    return [node.new("value", node.text.removeprefix("{python}").strip())]
                return [self.reader.uncarried(node, node.text, "this value from R", is_inline=True)]
            case "span":
                anchors = [
                    node.new("target", is_inline=True).named(id)
                    for id in [attributes(node.options["last"]).get("id")]
                    if id
                ]
                return anchors + self._inline(node.text, node)
            case "footnote":
                return [node.new("footnote", "", self._inline(node.text, node))]
            case "sub" | "sup":
                return [node.new("element", node.kind, self._inline(node.text, node))]
            case "heading":
                given = _take_attributes(node.children)
                node.named(given.get("id")).options["is_unnumbered"] = bool(
                    {"unnumbered", "-"} & {*given["classes"]}
                )
        node.children = self.convert(node.children)
        if node.kind == "paragraph" and node.children and node.children[0].kind == "image":
            return [_as_figure(node)]
        if node.kind == "paragraph" and re.match(r"\+[-=:]{2,}.*\+|-{3,} +-{3,}", plain(node.children)):
            self.reader.book.remark(
                node.location, "a table drawn with lines shows as it was typed; write it with bars"
            )
            lines = "".join("\n" if each.kind == "softbreak" else each.text for each in walk(node.children))
            return [node.new("code", lines, language="text")]
        return [node]

    def _cell(self, node: Node, language: str, given: dict[str, Any]) -> Node:
        return cell(node, node.text, language, given, self.reader, lambda text: self._inline(text, node))

    def _fence(self, node: Node, info: str) -> list[Node]:
        given = attributes(info)
        language = next(iter(given["classes"]), "")
        if not _is_for_the_web(given) or (info.startswith("{=") and language != "html"):
            return [self.reader.unshown(node, f"{info}\n{node.text}", "a website does not show this")]
        if info.startswith("{="):
            return [node.new("html_block", node.text)]
        if re.match(r"\{ *\w", info):
            truths = {
                name: value.lower() == "true"
                for name, value in given.items()
                if words(value).lower() in ("true", "false")
            }
            return [self._cell(node, language, truths)]
        return [node.new("code", node.text, language=language).named(given.get("id"))]

    def _div(self, node: Node, given: dict[str, Any]) -> list[Node]:
        id, classes = given.get("id", ""), given["classes"]
        prefix = id.partition("-")[0]
        if not _is_for_the_web(given):
            typed = "\n".join(filter(None, (each.text for each in walk(node.children))))
            return [self.reader.unshown(node, typed, "a website does not show this")]
        if id == "refs":
            return [self.reader.unshown(node, "#refs", "each chapter lists its own sources")]
        with self.reader.deeper():
            body = self._in_order(node.children)
        style = next((name[8:] for name in classes if name.startswith("callout-")), "")
        kind = THEOREMS.get(prefix) or next((name for name in ("proof", "remark") if name in classes), "")
        task = (
            "exercise" if prefix == "exr" else "solution" if prefix == "sol" or "solution" in classes else ""
        )
        if style or kind or task or {"callout", "column-margin", "aside"} & {*classes}:
            title = self._inline(given.get("title") or given.get("name") or "", node)
            if not title and body and body[0].kind == "heading":
                title = body.pop(0).children
            options = {"style": style or "note", "is_folded": given.get("collapse") == "true"}
            return [
                node.new(task or ("theorem" if kind else "callout"), kind, body, **options).named(
                    id, title=title
                )
            ]
        if prefix in ("fig", "tbl") and body:
            has_caption = len(body) > 1 and body[-1].kind == "paragraph" and _as_figure(body[-1]) is body[-1]
            title = (
                body.pop().children
                if has_caption and not any(each.kind == "image" for each in body[-1].children)
                else []
            )
            return [
                node.new("figure" if prefix == "fig" else "numbered_table", "", body).named(id, title=title)
            ]
        if "panel-tabset" in classes:
            body = _as_tabs(body)
        return [node.new("target").named(id), *body] if id else body

    def _shortcode(self, node: Node, is_alone: bool) -> list[Node]:
        name, argument, *_ = *node.text.split(maxsplit=1), "", ""
        if name == "include" and is_alone and (file := self.reader.included(argument.strip("\"'"))):
            with self.reader.deeper() as has_room:
                if has_room:
                    return self.convert(self.reader.file(file)[1])
        if name == "video" and is_alone and argument:
            return [
                node.new(
                    "video", argument.split()[0].strip("\"'"), name=attributes(argument).get("title", "")
                )
            ]
        if name == "pagebreak":
            return []
        holders = {"var": self.reader.book.variables, "meta": self.reader.page.matter}
        if (value := words(dig(holders.get(name), *argument.split(".")))) and "{{" not in value:
            nodes = self._inline(value, node)
            return [node.new("paragraph", "", nodes)] if is_alone else nodes
        return [self.reader.uncarried(node, node.options["typed"], f"the shortcode '{name}'", not is_alone)]


def _take_attributes(inline: list[Node]) -> dict[str, Any]:
    if inline and inline[-1].kind == "attributes":
        return attributes(inline.pop().text)
    found = (
        TRAILING_ATTRIBUTES.search(inline[-1].text[-500:]) if inline and inline[-1].kind == "text" else None
    )
    if found:
        inline[-1].text = inline[-1].text.removesuffix(found[0])
    return attributes(found[1] if found else "")


def _caption(node: Node) -> list[Node]:
    first = node.children[0] if node.kind == "paragraph" and node.children else None
    if not first or first.kind != "text" or not (start := CAPTION.match(first.text)):
        return []
    return [first.new("text", first.text[start.end() :]), *node.children[1:]]


def _as_figure(paragraph: Node) -> Node:
    """A picture alone in its paragraph is a figure, and what stands for its description is the caption."""
    image, *rest = paragraph.children or [paragraph]
    if image.kind != "image" or [node.kind for node in rest] not in ([], ["attributes"]):
        return paragraph
    given = attributes(rest[0].text if rest else "")
    if not image.children and "id" not in given:
        return paragraph
    title, image.children = image.children, [image.new("text", given.get("fig-alt") or plain(image.children))]
    return paragraph.new("figure", "", [paragraph]).named(given.get("id"), title=title)


def _as_tabs(nodes: list[Node]) -> list[Node]:
    rank = next((node.options["tag"] for node in nodes if node.kind == "heading"), "")
    tabs: list[Node] = []
    for node in nodes:
        if node.kind == "heading" and node.options["tag"] == rank:
            tabs.append(node.new("tab").named(title=node.children))
        else:
            (tabs[-1].children if tabs and tabs[-1].kind == "tab" else tabs).append(node)
    return tabs


def _is_for_the_web(given: dict[str, Any]) -> bool:
    conditions = [
        ("html" in given[key]) == (key[0] == "w") for key in ("when-format", "unless-format") if key in given
    ]
    if "content-hidden" in given["classes"]:
        return not all(conditions)
    return "content-visible" not in given["classes"] or all(conditions)
