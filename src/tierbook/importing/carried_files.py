"""The pictures, data and modules that pages use. Nothing else is copied, since `docs/` is published."""

import ast
import posixpath
import re
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

from tierbook.hashing import hashed_name
from tierbook.importing.book import Book, Page
from tierbook.importing.nodes import Node, walk
from tierbook.kernel.code import NEEDLESS_MAGIC
from tierbook.readers_python.packages.distribution import read_distribution
from tierbook.syntax.cells.lab import MOST_CELLS

MAGIC = re.compile(r"(?m)^([ \t]*)(?:[%!].*|\w+ *= *[%!].*|\??\??[\w.]+\?\??|\?\??[\w.]+)$")
INSTALL = re.compile(r"(?m)^([ \t]*)([%!] ?(?:pip3?|conda|mamba) +install +(.*))")
NOT_IN_A_BROWSER = {
    "tkinter",
    "turtle",
    "threading",
    "multiprocessing",
    "subprocess",
    "socket",
    "concurrent",
    "curses",
}
PAGE_SUFFIXES = (".md", ".qmd", ".ipynb")


class CarriedFiles:
    def __init__(self, book: Book) -> None:
        self.book = book
        self.files: dict[str, Path | bytes] = {}  # by their path in the new course
        self.modules: dict[str, Path] = {}
        self.libraries: set[str] = set()  # that the author's Python needs

    def publish(self, path: Path) -> str:
        """Copy a file or a folder, and give its path in `docs/`."""
        name = self._name_of(path)
        if path.is_dir():
            for file in path.rglob("*"):
                if file.is_file() and file.suffix not in (*PAGE_SUFFIXES, ".pyc") and self.book.holds(file):
                    self.publish(file)
            return name
        name += ".txt" * (path.suffix == ".md")  # MkDocs would make a page of it.
        self.files[f"docs/{name}"] = path
        for other in path.parent.iterdir() if path.suffix == ".shp" else ():  # A shapefile is several files.
            if other.stem == path.stem and other != path and self.book.holds(other):
                self.publish(other)
        return name

    def _name_of(self, path: Path) -> str:
        home = self.book.root if path.is_relative_to(self.book.root) else self.book.folder
        return path.relative_to(home).as_posix()

    def publish_picture(self, suffix: str, data: bytes, page: Page) -> str:
        name = f"pictures/{page.name}/{hashed_name(f'picture.{suffix}', data)}"
        self.files[f"docs/{name}"] = data
        return name

    def prepare_cells(self, page: Page) -> bool:
        """Carry what the page's cells use, and say whether the readers' Python can run them all."""
        assert page.file
        cells = [node for node in walk(page.nodes) if node.kind == "cell" and "language" not in node.options]
        imports: set[str] = set()
        suits_readers = 0 < len(cells) <= MOST_CELLS
        for cell in cells:
            self._disarm_installs(cell)
            if "skip-execution" in cell.options["tags"]:
                continue
            source = NEEDLESS_MAGIC.sub("", cell.text)
            tree = _parse(MAGIC.sub(r"\1pass", source))
            texts = [
                node.value
                for node in ast.walk(tree)
                if isinstance(node, ast.Constant) and isinstance(node.value, str)
            ]
            needs_more = (
                MAGIC.search(source)
                or "input(" in source
                or any(re.match(r"(?:https?|ftp|s3)://", text) for text in texts)
            )
            suits_readers = suits_readers and not needs_more
            imports |= self._libraries(tree, page.file.parent)
            for text in dict.fromkeys([*texts, *re.findall(r"(?m)^[%!].*?(\S+)$", source)]):
                self._carry_data(text, cell, page.file.parent)
        available = {*sys.stdlib_module_names, *read_distribution().providers, "numpy"} - NOT_IN_A_BROWSER
        is_lab = suits_readers and imports <= available
        self.libraries |= set() if is_lab else imports - sys.stdlib_module_names
        return is_lab

    def _disarm_installs(self, cell: Node) -> None:
        for found in INSTALL.finditer(cell.text):
            advice = "add its packages to requirements.txt"
            self.book.remark(
                cell.location, f"a build installs nothing, so '{found[2].strip()}' is now a comment; {advice}"
            )
        cell.text = INSTALL.sub(lambda found: f"{found[1]}{'pass  ' * bool(found[1])}# {found[2]}", cell.text)

    def _libraries(self, tree: ast.AST, folder: Path, depth: int = 0) -> set[str]:
        """What the code imports, through the book's own modules, which are carried too."""
        libraries = set()
        for name in set(_imports(tree)):
            own = self.book.find(f"{name}.py", folder) or self.book.find(f"{name}/__init__.py", folder)
            home = own and (own.parent if own.stem == "__init__" else own)
            if not home or home.stem != name or name in sys.stdlib_module_names:
                libraries.add(name)
                continue
            self.modules.setdefault(name, home)
            for file in filter(self.book.holds, home.rglob("*.py") if home.is_dir() else [home]):
                self.files.setdefault(f"src/{file.relative_to(home.parent).as_posix()}", file)
                if depth < 3:
                    libraries |= self._libraries(_parse(file.read_bytes()), folder, depth + 1) - {name}
        return libraries

    def _carry_data(self, text: str, cell: Node, folder: Path) -> None:
        """Code runs in `docs/`, so a path from the page's folder is rewritten."""
        if not 0 < len(text) < 300 or "\n" in text or text.startswith(("/", "~")) or "://" in text:
            return
        start = text if self.book.find(text, folder) else posixpath.dirname(re.split(r"[*{%]", text)[0])
        is_partial = start != text
        path = self.book.find(start, folder) if start.strip("./\\") else None
        names_a_folder = "/" in text or re.search(r"Path|join|dir|glob", cell.text)
        if not path or folder.is_relative_to(path) or (path.is_dir() and not names_a_folder):
            return
        # A whole name that does not exist is a file that the code writes, and says nothing of its neighbours.
        is_written = is_partial and re.fullmatch(r"[^*{%]*\.\w+", text)
        if is_written:
            name = self._name_of(path)
            self.files[f"docs/{name}/.gitkeep"] = b""
        else:
            name = self.publish(path)
        if name != start.rstrip("/").removeprefix("./"):
            moved = name + text[len(start.rstrip("/")) :]
            cell.text = re.sub(
                rf"""(?<=["' ]){re.escape(text)}(?=["'{{]|$)""",
                lambda found: moved,
                cell.text,
                flags=re.MULTILINE,
            )


def _parse(source: str | bytes) -> ast.AST:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])  # The build reports it.


def _imports(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]
