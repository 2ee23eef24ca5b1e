"""Reading a page's file, be it Markdown or a notebook, into nodes."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tierbook.course.problems import Location
from tierbook.importing.book import Book, Dialect, Page, dig, words
from tierbook.importing.myst import Myst
from tierbook.importing.nodes import Node, plain, walk
from tierbook.importing.projects import add_bibliographies, add_macros
from tierbook.importing.quarto import Quarto
from tierbook.importing.reader import Reader
from tierbook.importing.saved_outputs import saved_outputs
from tierbook.syntax.notebooks.cells import Cell, Notebook, read_notebook
from tierbook.syntax.notebooks.markdown_cells import standing_alone


def read_page(page: Page, book: Book) -> None:
    file = page.file
    assert file
    dialect: Dialect = "quarto" if file.suffix in (".qmd", ".Rmd") else book.dialect
    text = "" if file.suffix == ".ipynb" else book.read(file) or ""
    if dialect == "jupyter" and "{code-cell}" in text:
        dialect = "myst"
    reader, start = Reader(book, page, dialect), Node("page", book.locate(file))
    page.executes = book.executes
    if file.suffix == ".ipynb":
        nodes = _cells(read_notebook(file.read_bytes(), start.location.path), reader)
    elif file.suffix == ".py" or re.search(r"format_name: (?:markdown|pandoc)\b", text[:2000]):
        nodes = _cells(_from_jupytext(text, file), reader)
    elif file.suffix == ".rst":
        nodes = [reader.uncarried(start, text, "reStructuredText")]
    else:
        page.matter, nodes = reader.file(file)
        page.matter["language"] = dig(page.matter, "kernelspec", "language")
    convert = Quarto(reader).convert if dialect == "quarto" else Myst(reader).convert
    outputs = {node.location: node.options["outputs"] for node in nodes if node.kind == "raw_cell"}
    page.nodes = convert(nodes)
    if False in (page.matter.get("execute"), dig(page.matter, "execute", "enabled")):
        page.executes = False
    for node in list(walk(page.nodes)):
        is_run = page.executes and "language" not in node.options
        if node.kind == "cell" and not is_run and outputs.get(node.location):
            node.children = saved_outputs(node, outputs[node.location], reader)
    add_bibliographies(book, page.matter.get("bibliography"), file)
    add_macros(book, page.matter.get("math"))
    _give_a_title(page, start, lambda text: convert(reader.inline(text, start)))


def _cells(notebook: Notebook, reader: Reader) -> list[Node]:
    assert reader.page.file
    path, nodes = reader.book.locate(reader.page.file).path, []
    reader.book.remarks.update(notebook.problems)
    for index, cell in enumerate(notebook.cells):

        def locate(line: int, numbers: list[int] = cell.numbers) -> Location:
            return Location(path, numbers[min(line, len(numbers) - 1)])

        text, at = "\n".join(cell.lines), Node("cell", locate(0))
        if not index and cell.kind != "code":
            reader.page.matter, text = reader.without_front_matter(text, locate)
        metadata = cell.json["metadata"]
        if not text.strip():
            continue
        if cell.kind == "code":
            given = {
                key: metadata[key]
                for key in ("mystnb", "render", "label", "caption", "alt")
                if key in metadata
            }
            options: dict[str, Any] = {
                "given": given | {"tags": cell.tags},
                "outputs": cell.json.get("outputs"),
            }
            nodes.append(at.new("raw_cell", text, language=notebook.language, **options))
        elif "remove-cell" in cell.tags:
            reader.book.remark(at.location, "this cell is tagged remove-cell, so it is left out")
        elif cell.kind == "markdown":
            before, _, after = standing_alone(text.split("\n"))
            own = reader.blocks("\n".join([text, *after]), locate)
            for node in walk(own):
                node.options["attachments"] = cell.json.get("attachments")
            nodes += [at.new("html_block", before[0]), *own] if before else own
        elif "html" in words(metadata.get("raw_mimetype") or metadata.get("format")):
            nodes.append(at.new("html_block", text))
        else:
            nodes.append(at.new("code", text, language="text"))
    return nodes


def _from_jupytext(text: str, file: Path) -> Notebook:
    import jupytext

    try:
        read: Any = jupytext.reads(text, fmt=file.suffix[1:])
    except Exception:  # Jupytext lets its parsers' own errors through.
        return Notebook([Cell("raw", text.split("\n"), [1], [], {"metadata": {}})])
    cells, position = [], 0
    for cell in read.cells:
        lines = cell.source.split("\n")
        position = max(position, text.find(lines[0], position))
        first = text.count("\n", 0, position) + 1
        tags = [words(tag) for tag in cell.metadata.get("tags") or ()]
        cells.append(Cell(cell.cell_type, lines, list(range(first, first + len(lines))), tags, cell))
    return Notebook(cells, read.metadata)


def _give_a_title(page: Page, start: Node, inline: Callable[[str], list[Node]]) -> None:
    """The page starts with one heading of the first rank. `inline` reads Markdown."""
    assert page.file
    first = next((node for node in page.nodes if node.kind == "heading"), None)
    given = words(page.matter.get("title"))
    if not first or first.options["tag"] != "h1" or (given and given != plain(first.children)):
        name = given or page.title or page.file.stem.replace("_", " ")
        first = start.new(
            "heading", "", inline(name), tag="h1", is_unnumbered=page.matter.get("numbered") is False
        )
        below = (words(page.matter.get(key)) for key in ("subtitle", "abstract"))
        page.nodes[:0] = [first, *(start.new("paragraph", "", inline(text)) for text in below if text)]
    first.named(page.matter.get("label") if isinstance(page.matter.get("label"), str) else "").options[
        "is_title"
    ] = True
    page.title = page.title or plain(first.children) or page.file.stem
    if first.options.get("is_unnumbered") and page.role != "home":
        page.role = "other"
