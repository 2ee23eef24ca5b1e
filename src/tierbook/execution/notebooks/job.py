"""The job that runs a notebook from top to bottom."""

from typing import Any

from tierbook.execution.notebooks import shell
from tierbook.execution.notebooks.export import Json, export
from tierbook.execution.worker.job import Sandbox
from tierbook.runner.errors import describe
from tierbook.runner.protocol import handle

# The last setup fence of a notebook's values.
_NOTEBOOK_NAMES = "globals().update(__import__('IPython').get_ipython().user_ns)"


def run(payload: dict[str, Any]) -> dict[str, Any]:
    """Give `cells` as the page shows them, and the page's `values` as they are after the last cell."""
    sandbox = Sandbox.current
    cells: list[Json] = []
    cut = []
    for cell in payload["cells"]:
        role, tags, outputs = cell["role"], cell["tags"], cell["saved_outputs"]
        if outputs is None:
            sandbox.restart_clock()
            outputs, error = shell.run_cell(cell["source"], role, cell["alt"])
            if error and "raises-exception" not in tags:
                return {"error": _at_cell(error, role)}
            if error:
                outputs.append({"output_type": "error", "ename": type(error).__name__, "evalue": str(error)})
            if shell.RECORDER.printed > shell.MOST_CHARACTERS and "remove-output" not in tags:
                cut.append(role)
        cells.append({"cell_type": "code", "id": role, "metadata": {"tags": tags}, "outputs": outputs})
    sandbox.restart_clock()
    request = payload["values"]
    values = handle({**request, "setup": [*request["setup"], _NOTEBOOK_NAMES]}) if request["values"] else {}
    with sandbox.watcher.paused():  # nbconvert looks through the user's home for settings that we do not use
        shown = export(cells, payload["show_input"], payload["no_input"], sandbox.course.root)
    return {**values, "cells": shown, "cut": cut}


def _at_cell(error: BaseException, role: str) -> Json:
    """An error that names no line, such as an unknown magic's, is put at the start of its cell."""
    described = describe(error)
    if not any(frame["file"] == f"<{role}>" for frame in described["frames"]):
        described["frames"].insert(0, {"file": f"<{role}>", "line": 1, "function": "", "text": ""})
    return dict(described)
