"""MkDocs' live-reloading server, told of saves by the system and rebuilding only what they touch."""

import logging
import queue
import time
import traceback
import webbrowser
from collections.abc import Callable, Iterable
from pathlib import Path
from threading import Lock
from typing import Any

from mkdocs.exceptions import MkDocsException
from mkdocs.livereload import LiveReloadServer, _timestamp
from watchdog import events
from watchdog.observers import Observer

from tierbook.mkdocs.incremental.site import LiveSite

QUIET = 0.008  # seconds without a change before a rebuild: an editor's save is several steps
CHANGES = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileDeletedEvent,
    events.FileMovedEvent,
    events.DirCreatedEvent,
    events.DirDeletedEvent,
    events.DirMovedEvent,
]

log = logging.getLogger("mkdocs.plugins.tierbook")


class Server(LiveReloadServer, events.FileSystemEventHandler):
    def __init__(self, site: LiveSite, host: str, port: int, root: Path, mount_path: str) -> None:
        super().__init__(site.rebuild, host, port, str(root), mount_path)
        self.site = site
        self.observer = Observer()  # type: ignore[assignment]
        self.error_handler = lambda code: (
            page.read_bytes() if (page := root / f"{code}.html").is_file() else None
        )
        self._changes: queue.SimpleQueue[Path] = queue.SimpleQueue()
        self._search_is_written = Lock()

    def start(self, open_browser: bool) -> None:
        self.server_bind()
        self.server_activate()
        self.serve_thread.start()
        log.info(f"Serving on {self.url}")
        if open_browser:
            webbrowser.open(self.url)
        self._build_loop()

    def watch(self, path: str, func: None = None, *, recursive: bool = True) -> None:
        if not Path(path).is_dir():  # A watch on a file ends when an editor replaces the file.
            path, recursive = str(Path(path).parent), False
        self._watched_paths[path] = self._watched_paths.get(path, 0) + 1
        if path not in self._watch_refs or (recursive and not self._watch_refs[path].is_recursive):
            self._watch_refs[path] = self.observer.schedule(
                self, path, recursive=recursive, event_filter=CHANGES
            )

    def unwatch(self, path: str) -> None:
        super().unwatch(path if path in self._watched_paths else str(Path(path).parent))

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        for name in filter(None, (event.src_path, event.dest_path)):
            path = Path(str(name))
            if "__pycache__" not in path.parts and not path.name.startswith(".") and path.name[-1:] != "~":
                self._changes.put(path)

    def _build_loop(self) -> None:
        while not self._shutdown:
            changed: set[Path] = set()
            try:
                while True:
                    changed.add(self._changes.get(timeout=QUIET if changed else self.shutdown_delay))
            except queue.Empty:
                if changed:
                    self._update(changed)

    def _update(self, changed: set[Path]) -> None:
        started = time.monotonic()
        with self._search_is_written:
            self._wanted_epoch = max(_timestamp(), self._wanted_epoch + 1)  # Requests now wait.
            try:
                self.site.update(changed)
                log.info(f"Updated in {time.monotonic() - started:.2f} seconds")
            except MkDocsException as error:
                log.error(error.message)
            except Exception:
                traceback.print_exc()
            with self._epoch_cond:
                self._visible_epoch = self._wanted_epoch
                self._epoch_cond.notify_all()
            time.sleep(2 * QUIET)  # The waiting browser goes first.
            self.site.write_search()

    def serve_request(self, environ: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
        if environ["PATH_INFO"].endswith("/search_index.json"):
            with self._search_is_written:
                return super().serve_request(environ, start_response)
        return super().serve_request(environ, start_response)
