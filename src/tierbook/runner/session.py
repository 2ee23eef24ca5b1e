"""One run of a page's code, which starts from the page's setup and leaves nothing behind."""

import builtins
import sys
import warnings
from collections.abc import Callable
from contextvars import Context
from typing import Any, TypeVar

from tierbook.runner.code import Namespace, fresh_namespace
from tierbook.runner.console import Console
from tierbook.runner.isolation.files import restored_files
from tierbook.runner.isolation.modules import RestoredBuiltins, fresh_course_modules, restored_libraries
from tierbook.runner.isolation.settings import reseed_unused, restored_settings, seeded
from tierbook.runner.protocol import Emit, Json

T = TypeVar("T")


class Session:
    """Reads a request's `setup`, `code`, `modules` (the course's, by name), `replies` and two seeds.

    `setup_seed` is by default that of the prose's values, so that a reader's code sees the same numbers.
    `seed` takes over after the setup, so that a cell which draws random numbers draws new ones each time.
    """

    def __init__(self, request: Json, emit: Emit = lambda event: None) -> None:
        self.request = request
        self.code: dict[str, str] = request["code"]
        self.console = Console(emit, request.get("replies", ()))
        self.imports: set[tuple[str, int]] = set()
        self.error: BaseException | None = None  # what the program raised

    def carry_out(self, work: Callable[..., T], *arguments: Any) -> T:
        """Call `work(self, *arguments)` in isolation."""
        course = frozenset(self.request.get("modules", ()))
        with (
            restored_files(),
            restored_settings(),
            seeded(self.request.get("setup_seed", 0)),
            fresh_course_modules(course),
            restored_libraries(course, self.imports),
            RestoredBuiltins(),
        ):
            # These are undone with the rest.
            sys.stdin = sys.stdout = sys.stderr = self.console
            builtins.input = self.console.input
            warnings.showwarning = self._warn
            return Context().run(work, self, *arguments)

    def set_up(self) -> Namespace:
        """A namespace fresh from the setup. The setup is hidden, and so is what it prints or plots."""
        self.console.muted = True
        namespace = fresh_namespace(self.request.get("setup", []))
        self._plots()
        if "seed" in self.request:
            reseed_unused(self.request.get("setup_seed", 0), self.request["seed"])
        self.console.muted = False
        return namespace

    def shown(self) -> Json:
        return {"output": self.console.text, "cut": self.console.cut, "plots": self._plots()}

    def may_plot(self) -> bool:
        """Most code plots nothing, and need not wait for the plotting modules to load."""
        return "tierbook.runner.plot" in sys.modules or "matplotlib" in sys.modules

    def _plots(self) -> list[str]:
        if not self.may_plot():
            return []
        from tierbook.runner.plot.capture import collect

        return [plot["html"] for plot in collect()]

    def _warn(self, message: Warning | str, category: type[Warning], *place: Any, **named: Any) -> None:
        self.console.write(f"{category.__name__}: {message}\n")  # Its place may be a path of the author's.
