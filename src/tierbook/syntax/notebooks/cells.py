"""Reading an `.ipynb` file, with the true line of each line of each cell."""

import json
import json.decoder
import json.scanner
from dataclasses import dataclass, field
from typing import Any

from tierbook.course.files import decode
from tierbook.course.problems import Location, Problem

Json = dict[str, Any]
MOST_BYTES = 50_000_000  # saved outputs are most of it
KNOWN_TAGS = (
    *(f"{verb}-{part}" for verb in ("remove", "hide") for part in ("cell", "input", "output")),
    "remove-stderr",
    "raises-exception",
    "skip-execution",
)
FOLDS = {"source_hidden": "hide-input", "outputs_hidden": "hide-output"}  # as JupyterLab saves them


@dataclass
class Cell:
    kind: str  # "markdown", "code" or "raw"
    lines: list[str]
    numbers: list[int]
    tags: list[str]
    json: Json

    @property
    def is_source_hidden(self) -> bool:
        return "hide-input" in self.tags


@dataclass
class Notebook:
    cells: list[Cell] = field(default_factory=list)
    metadata: Json = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)

    @property
    def language(self) -> str:
        kernel, info = (self.metadata.get(key) for key in ("kernelspec", "language_info"))
        names = (
            part.get(key) for part, key in ((kernel, "language"), (info, "name")) if isinstance(part, dict)
        )
        name = str(next(filter(None, names), "python")).lower()
        return "python" if "python" in name else name


class _Text(str):
    line: int


def read_notebook(data: bytes, path: str) -> Notebook:
    text, problems = decode(data, path, MOST_BYTES)
    if problems:
        return Notebook(problems=problems)

    def broken(line: int, cause: str) -> Notebook:
        message = f"the notebook cannot be read: {cause}; mend it, or save it again from Jupyter"
        return Notebook(problems=[Problem(Location(path, line), message)])

    try:
        content = _parse(text)
    except json.JSONDecodeError as error:
        return broken(error.lineno, f"its JSON is broken ({error.msg.removesuffix(' at')})")
    except (RecursionError, ValueError):
        return broken(1, "its JSON is too deep, or has too long a number")
    if not isinstance(content, dict) or not isinstance(content.get("cells"), list):
        return broken(1, "it has no list of cells, as format 4 does")
    cells = []
    for number, entry in enumerate(content["cells"], 1):
        if (cell := _cell(entry)) is None:
            line = getattr(entry.get("cell_type"), "line", 1) if isinstance(entry, dict) else 1
            return broken(line, f"cell {number} is malformed")
        cells.append(cell)
    metadata = content.get("metadata")
    return Notebook(cells, metadata if isinstance(metadata, dict) else {})


def _parse(text: str) -> Any:
    """JSON whose string values know their lines."""
    position, line = 0, 1

    def string(source: str, start: int, strict: bool) -> tuple[_Text, int]:
        nonlocal position, line
        value, end = json.decoder.scanstring(source, start, strict)  # type: ignore[attr-defined]
        line += source.count("\n", position, start)
        position = start
        located = _Text(value.encode(errors="replace").decode())  # half a surrogate pair cannot be written
        located.line = line
        return located, end

    decoder: Any = json.JSONDecoder()
    decoder.parse_string = string
    decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    return decoder.decode(text)


def _cell(entry: Any) -> Cell | None:
    if not isinstance(entry, dict) or not isinstance(entry.setdefault("metadata", {}), dict):
        return None
    kind, source, tags = (
        entry.get("cell_type", ""),
        entry.get("source", []),
        entry["metadata"].get("tags") or [],
    )
    pieces = source if isinstance(source, list) else [source]
    if not isinstance(tags, list) or not all(isinstance(text, _Text) for text in (kind, *pieces, *tags)):
        return None
    lines, numbers = [""], [kind.line]
    for piece in pieces:
        first, *rest = piece.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        if not lines[-1]:
            numbers[-1] = piece.line
        lines[-1] += first
        lines += rest
        numbers += [piece.line] * len(rest)
    # IPython drops blank lines at the start, and counts from the first that is left.
    start = next((index for index, line in enumerate(lines) if line.strip()), len(lines) - 1)
    folds = entry["metadata"].get("jupyter")
    folded = [tag for key, tag in FOLDS.items() if isinstance(folds, dict) and folds.get(key) is True]
    return Cell(
        str(kind), lines[start:], numbers[start:], [tag.replace("_", "-") for tag in tags] + folded, entry
    )
