"""The course that is being imported: its contents, its settings, and what could not be carried over."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import yaml

from tierbook.course.files import decode
from tierbook.course.problems import Location, Problem
from tierbook.filesystem import relative_path
from tierbook.importing.nodes import Node

Dialect = Literal["myst", "quarto", "jupyter"]
MOST_YAML_NESTING = 2000  # libyaml recurses in C.


class ImportFailure(Exception):
    """Nothing can be imported."""


@dataclass(eq=False)
class Page:
    """An entry of the contents. One with no file is a part, or a link."""

    file: Path | None = None
    title: str = ""
    children: list["Page"] = field(default_factory=list)
    url: str = ""
    role: Literal["home", "chapter", "appendix", "other"] = "other"
    nodes: list[Node] = field(default_factory=list)
    matter: dict[str, Any] = field(default_factory=dict)
    executes: bool = True
    destination: str = ""  # in docs/
    number: str = ""

    @property
    def name(self) -> str:
        """Its path in the new site."""
        return self.destination.removesuffix(".md").removesuffix("/index")

    def family(self) -> list["Page"]:
        return [self, *(page for child in self.children for page in child.family())]


@dataclass
class Book:
    folder: Path  # as the author named it: nothing outside it is read
    root: Path  # of the project
    dialect: Dialect
    title: str = ""
    author: str = ""
    language: str = ""
    contents: list[Page] = field(default_factory=list)
    bibliographies: list[Path] = field(default_factory=list)
    macros: dict[str, str] = field(default_factory=dict)
    variables: dict[str, Any] = field(default_factory=dict)
    other_sites: dict[str, str] = field(default_factory=dict)  # Sphinx's, by their prefix
    cell_defaults: dict[str, Any] = field(default_factory=dict)
    executes: bool = True
    remarks: set[Problem] = field(default_factory=set)

    @property
    def pages(self) -> list[Page]:
        return [page for entry in self.contents for page in entry.family() if page.file]

    def remark(self, location: Location, message: str) -> None:
        self.remarks.add(Problem(location, message))

    def locate(self, file: Path, text: str = "") -> Location:
        """The first line of the file that holds `text`."""
        data = file.read_bytes() if text else b""
        line = data.count(b"\n", 0, max(0, data.find(text.encode(errors="replace")))) + 1
        return Location(relative_path(file, self.folder), line)

    def find(self, name: str, start: Path, suffixes: tuple[str, ...] = ("",)) -> Path | None:
        """A file or folder by its path from `start`, or from the root. Windows and macOS ignore case."""
        name = name.replace("\\", "/")
        for suffix in suffixes:
            path = self.root if name.startswith("/") else start
            try:
                for part in Path(name.lstrip("/") + suffix).parts:
                    if not (path / part).exists() and path.is_dir():
                        part = next((each for each in os.listdir(path) if each.lower() == part.lower()), part)  # noqa: PTH208
                    path /= part
                if (path.is_file() or (path.is_dir() and len(suffixes) == 1)) and self.holds(path):
                    return Path(os.path.normpath(path))
            except (OSError, ValueError):  # Most of the text that is tried is no path at all.
                continue
        return None

    def holds(self, path: Path) -> bool:
        """Hidden files, such as `.env`, are never taken."""
        real = path.resolve()
        return real.is_relative_to(self.folder) and not any(
            part.startswith(".") for part in real.relative_to(self.folder).parts
        )

    def read(self, file: Path) -> str | None:
        text, problems = decode(file.read_bytes(), self.locate(file).path)
        self.remarks.update(problems)
        return None if problems else text

    def read_yaml(self, text: str, location: Location) -> Any:
        """`location` is that of the text's first line. Gives None where it is broken."""
        try:
            if max(map(text.count, ("[", "{", "- - "))) > MOST_YAML_NESTING or text.count(" *") > 50:
                raise ValueError("it has too many nested or repeated items")
            return yaml.load(text, yaml.CSafeLoader) or {}
        except (yaml.YAMLError, ValueError, RecursionError) as error:
            mark = getattr(error, "problem_mark", None)
            place = Location(location.path, location.line + (mark.line if mark else 0))
            self.remark(place, f"this YAML cannot be read: {getattr(error, 'problem', None) or error}")
            return None


def dig(settings: Any, *keys: str) -> Any:
    for key in keys:
        settings = settings.get(key) if isinstance(settings, dict) else None
    return settings


def mapping(value: Any) -> dict[str, Any]:
    return {str(key): item for key, item in value.items()} if isinstance(value, dict) else {}


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def words(value: Any) -> str:
    """A setting that should be text."""
    return "" if value is None or isinstance(value, dict | list) else str(value).strip()
