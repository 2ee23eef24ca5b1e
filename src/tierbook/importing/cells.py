"""A code cell with its options, in any dialect's words for them."""

import re
from collections.abc import Callable
from typing import Any

from tierbook.importing.book import dig, listed, mapping, words
from tierbook.importing.nodes import Node
from tierbook.importing.reader import Reader
from tierbook.syntax.notebooks.cells import KNOWN_TAGS

OPTION_LINES = re.compile(r"\s*((?:#\s?\|.*(?:\n|\Z))+)")
TAGS = {
    ("echo", False): "remove-input",
    ("output", False): "remove-output",
    ("include", False): "remove-cell",
    ("warning", False): "remove-stderr",
    ("error", True): "raises-exception",
    ("eval", False): "skip-execution",
    ("code-fold", True): "hide-input",
}
CARRIED = {"tags", "label", "name", "caption", "mystnb", "render", "alt", *(name for name, _ in TAGS)}
CARRIED |= {f"{kind}-{part}" for kind in ("fig", "tbl") for part in ("cap", "subcap", "alt")}
LOOKS = re.compile(r"layout|fig-|out-|code-|column|linenos|cache|message|collapsed|scrolled")


def is_python(language: str) -> bool:
    return not language or "python" in language.lower() or language.lower() == "py"


def cell(
    at: Node,
    source: str,
    language: str,
    given: dict[str, Any],
    reader: Reader,
    inline: Callable[[str], list[Node]],
) -> Node:
    """With a caption or a figure's label, it comes inside a figure or a table. `inline` reads a caption."""
    if lines := OPTION_LINES.match(source):
        typed = reader.book.read_yaml(re.sub(r"(?m)^#\s?\| ?", "", lines[1]), reader.below(at, 1)(0))
        if isinstance(typed, dict):
            given, source = given | mapping(typed), source[lines.end() :]
    for name in sorted(name for name in given if name not in CARRIED and not LOOKS.match(name)):
        reader.book.remark(at.location, f"the cell's option '{name}' is not carried over")
    options = reader.book.cell_defaults | mapping(reader.page.matter.get("execute")) | given
    tags = {tag for (name, value), tag in TAGS.items() if options.get(name) is value}
    tags |= {
        tag.replace("_", "-")
        for each in listed(options.get("tags"))
        for tag in re.findall(r"[\w-]+", words(each))
    }
    node = at.new("cell", source.strip("\n"), tags=sorted(tags.intersection(KNOWN_TAGS)))
    if not is_python(language):
        reader.book.remark(at.location, f"this cell is in '{language}', so it is shown and not run")
        node.options["language"] = language
    own = options.get("mystnb") or options.get("render")
    node.options["alt"] = words(options.get("fig-alt") or options.get("alt") or dig(own, "image", "alt"))
    label = words(options.get("label") or options.get("name") or dig(own, "figure", "name"))
    kind = "tbl" if label.startswith("tbl-") or "tbl-cap" in options else "fig"
    caption = options.get(f"{kind}-cap") or options.get("caption") or dig(own, "figure", "caption")
    subcaptions = (
        f"({chr(97 + index % 26)}) {words(each).removesuffix('.')}."
        for index, each in enumerate(listed(options.get(f"{kind}-subcap")))
        if isinstance(each, str)
    )
    text = " ".join([*map(words, listed(caption)), *subcaptions])
    is_numbered = text or label.startswith(("fig-", "tbl-")) or dig(own, "figure", "name")
    if not is_numbered:
        return node.named(label if reader.dialect != "quarto" else "")  # There it only names files.
    return at.new("numbered_table" if kind == "tbl" else "figure", children=[node]).named(
        label, title=inline(text)
    )
