"""A static host like GitHub Pages, on this machine."""

import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class StaticHost:
    """Serves folders under paths. `requests` lists what was asked for; a path in `failing` gets a 503."""

    def __init__(self):
        self.mounts = {}
        self.requests = []
        self.failing = set()
        host = self

        class Handler(SimpleHTTPRequestHandler):
            protocol_version = "HTTP/1.1"

            def translate_path(self, path):
                for prefix, folder in host.mounts.items():
                    if path.startswith(prefix):
                        self.directory = str(folder)
                        return super().translate_path("/" + path.removeprefix(prefix))
                return ""

            def send_head(self):
                host.requests.append(self.path)
                if any(text in self.path for text in host.failing):
                    return self.send_error(503)
                return super().send_head()

            def log_message(self, *arguments):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 64

            def handle_error(self, request, address):
                pass  # A browser may hang up whenever it likes.

        self.server = Server(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=(0.02,), daemon=True).start()

    def mount(self, folder, path="/repo/"):
        """Serve `folder` under `path`, and give its address."""
        self.mounts[path] = Path(folder)
        return self.origin + path

    def close(self):
        self.server.shutdown()
        self.server.server_close()
