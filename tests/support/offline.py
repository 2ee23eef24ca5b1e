"""A host that behaves like GitHub Pages, and a reader who saves a course from it."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from support.servers import StaticHost


class PagesHost(StaticHost):
    """Lets browsers keep each file for ten minutes. `before` sees each request; `is_down` drops them all."""

    def __init__(self):
        super().__init__()
        self.is_down = False
        self.before = lambda path: None
        host = self

        class Handler(self.server.RequestHandlerClass):
            def send_head(self):
                host.before(self.path)
                if host.is_down:
                    self.close_connection = True
                    return None
                del self.headers["If-Modified-Since"]  # Versions here may be built within one second.
                return super().send_head()

            def end_headers(self):
                self.send_header("Cache-Control", "max-age=600")
                super().end_headers()

        self.server.RequestHandlerClass = Handler

    def paths(self):
        return {urlsplit(request).path for request in self.requests}


class Panel:
    def __init__(self, tab):
        self.root = tab.locator(".tb-offline")
        self.status = self.root.get_by_role("status")

    def open(self):
        self.root.get_by_text("Read offline").click()
        return self

    def press(self, name):
        self.root.get_by_role("button", name=re.compile(f"^{name}")).click()
        return self

    def says(self, text):
        expect(self.root).to_contain_text(text)
        return self

    def save(self):
        return self.open().press("Save").says("The course is saved")
