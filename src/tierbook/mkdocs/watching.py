"""Making `mkdocs serve` watch all that a build depended on, beyond docs/ and mkdocs.yml."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from tierbook.mkdocs.build import Build

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer


def watched_places(build: Build) -> dict[Path, bool]:
    """Each place to watch, with whether that includes its subfolders."""
    settings = build.settings
    trees = {path for path in (settings.figures, *settings.modules) if path.is_dir()}
    paths = {settings.sources, settings.figures, *settings.modules, *build.workshop.executor.dependencies()}
    places = dict.fromkeys(trees, True)
    watched = tuple(f"{tree}{os.sep}" for tree in (settings.docs, *trees))
    for path in paths:
        if f"{path}{os.sep}".startswith(watched):
            continue
        if path.is_relative_to(settings.root):
            # A watch dies with its file. The nearest folder sees the file come and go.
            places[next(folder for folder in (path, *path.parents) if folder.is_dir())] = False
        elif path.is_file():
            places[path] = False
    return places


class Watches:
    def __init__(self, server: "LiveReloadServer") -> None:
        self.server = server
        self.places: dict[Path, bool] = {}

    def follow(self, build: Build) -> None:
        places = watched_places(build)
        for path, _ in self.places.items() - places.items():
            self.server.unwatch(str(path))
        for path, recursive in places.items() - self.places.items():
            self.server.watch(str(path), recursive=recursive)
        self.places = places
