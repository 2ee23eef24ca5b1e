"""Making `mkdocs serve` watch all that a build depended on, beyond docs/ and mkdocs.yml."""

from pathlib import Path

from mkdocs.livereload import LiveReloadServer

from tierbook.mkdocs.build import Build


def inputs(build: Build) -> set[Path]:
    """Files and folders, present or only looked for, on which the site depends."""
    settings = build.settings
    paths = {settings.sources, settings.figures, *settings.modules, *build.workshop.executor.dependencies()}
    return {path for path in paths if not path.is_relative_to(settings.docs)}


class Watches:
    def __init__(self, server: LiveReloadServer) -> None:
        self.server = server
        self.watched: set[Path] = set()

    def follow(self, build: Build) -> None:
        settings = build.settings
        for path in inputs(build) - self.watched:
            self.watched.add(path)
            # MkDocs polls, and can poll only what exists. For the rest, the nearest folder shows an arrival.
            present = next(place for place in (path, *path.parents) if place.exists())
            is_tree = path in (settings.figures, *settings.modules) and present == path
            self.server.watch(str(present), recursive=is_tree)
            if present != path:
                self.watched.discard(path)
