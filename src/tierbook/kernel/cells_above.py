"""Running a lab's cells unseen, for the code that follows them."""

import builtins
import io
from collections.abc import Sequence
from contextlib import redirect_stdout

from tierbook.kernel import display, host, time_limit
from tierbook.kernel.code import Namespace, run
from tierbook.kernel.isolation.modules import RestoredBuiltins
from tierbook.kernel.protocol import Json


def run_cells_above(cells: Sequence[Json], namespace: Namespace) -> None:
    """The cells are as `lab.cell` takes them, and each has the whole time limit."""
    display.take_open_figures()
    for cell in cells:
        with RestoredBuiltins(), redirect_stdout(io.StringIO()):
            _run(cell, namespace)
        display.take_open_figures()
        time_limit.restart()
        host.current.restart_clock()


def _run(cell: Json, namespace: Namespace) -> None:
    replies = iter(cell["replies"])
    vars(builtins).update(input=lambda prompt="": next(replies), display=lambda *values, **options: None)
    namespace["__file__"] = f"<{cell['role']}>"
    try:
        run(cell["source"], cell["role"], namespace)
    except SystemExit:
        pass
    except Exception as error:
        if type(error).__name__ != cell["raises"] and cell["raises"] != "*":
            raise
