"""MkDocs' live-reloading server, told of saves by the system and rebuilding only what they touch."""

import logging
import queue
import sys
import time
import traceback
import webbrowser
from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path
from threading import Lock
from typing import Any

from mkdocs.exceptions import MkDocsException
from mkdocs.livereload import LiveReloadServer, _timestamp
from watchdog import events
from watchdog.observers import Observer

from tierbook.mkdocs.incremental.site import LiveSite, Viewer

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


class Server(LiveReloadServer, events.FileSystemEventHandler, Viewer):
    def __init__(self, site: LiveSite, host: str, port: int, root: Path, mount_path: str) -> None:
        super().__init__(site.rebuild, host, port, str(root), mount_path)
        self.site = site
        self.observer = Observer()  # type: ignore[assignment]
        self.error_handler = lambda code: (
            page.read_bytes() if (page := root / f"{code}.html").is_file() else None
        )
        self._changes: queue.SimpleQueue[Path] = queue.SimpleQueue()
        self._updating = Lock()
        self._viewed: deque[str] = deque(maxlen=3)  # the latest pages to be asked for
        self._unwritten: set[str] = set()

    def start(self, open_browser: bool) -> None:
        sys.setswitchinterval(0.001)  # Requests are answered while an update is still writing other pages.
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
        with self._updating:
            with self._epoch_cond:
                self._wanted_epoch = max(_timestamp(), self._wanted_epoch + 1)  # Requests now wait.
            try:
                self.site.update(changed, self)
                log.info(f"Updated in {time.monotonic() - started:.2f} seconds")
            except MkDocsException as error:
                log.error(error.message)
            except Exception:
                traceback.print_exc()
            self.release(set())
            self.site.write_search()

    def shows(self, page: str) -> bool:
        return page in self._viewed.copy()

    def release(self, unwritten: set[str]) -> None:
        with self._epoch_cond:
            is_first = self._visible_epoch != self._wanted_epoch
            self._visible_epoch, self._unwritten = self._wanted_epoch, unwritten
            self._epoch_cond.notify_all()
        if is_first:
            time.sleep(2 * QUIET)  # The waiting browser goes first.

    def serve_request(self, environ: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
        path = environ["PATH_INFO"].encode("latin-1").decode("utf-8", "ignore")
        place = (path + "index.html" * path.endswith("/")).removeprefix(self.mount_path)
        if place == "search/search_index.json":
            with self._updating:
                return super().serve_request(environ, start_response)
        if place.endswith(".html"):
            self._viewed.append(place)
            with self._epoch_cond:  # held throughout, so that no update begins between waiting and reading
                self._epoch_cond.wait_for(
                    lambda: self._visible_epoch == self._wanted_epoch and place not in self._unwritten
                )
                return super().serve_request(environ, start_response)
        return super().serve_request(environ, start_response)
