"""What the browser's worker calls: the protocol as JSON text, and getting ready for a first request."""

import json
import random
import sys
from collections.abc import Callable
from importlib import import_module

from tierbook.runner.code import fresh_namespace
from tierbook.runner.protocol import Emit, Json, handle


def wake() -> None:
    """Every reader's Python is restored from one snapshot, and must not repeat its random numbers."""
    random.seed()
    sys.dont_write_bytecode = False  # Each run imports the course's modules afresh; compile them only once.


def handle_json(request: str, emit: Callable[[str], None]) -> str:
    return json.dumps(handle(json.loads(request), lambda event: emit(json.dumps(event))))


def warm(request: Json, emit: Emit) -> Json:
    for module in request["modules"]:
        import_module(module)
    fresh_namespace(request["setup"])
    return {}
