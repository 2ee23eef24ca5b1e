"""The interpreter's settings."""

import os
import sys
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from tierbook.kernel.display import BACKEND


@contextmanager
def restored_settings() -> Iterator[None]:
    """NumPy's and `decimal`'s settings are not here: they end with the run's own `contextvars` context."""
    depth, trace, sleep, main = sys.getrecursionlimit(), sys.gettrace(), time.sleep, sys.modules["__main__"]
    # Reading `os.environ` itself would make a cached result depend on every variable.
    variables = os.environ._data  # type: ignore[attr-defined]
    saved = variables.copy()
    logging = sys.modules.get("logging")
    handlers, level = (logging.root.handlers[:], logging.root.level) if logging else ([], "WARNING")
    with warnings.catch_warnings():
        try:
            yield
        finally:
            sys.setrecursionlimit(depth)
            sys.settrace(trace)
            time.sleep, sys.modules["__main__"] = sleep, main
            if logging := sys.modules.get("logging"):  # A handler would go on writing to this run's console.
                logging.root.handlers[:] = handlers
                logging.root.setLevel(level)
            variables.clear()
            variables.update(saved)
            _restore_libraries()


def _restore_libraries() -> None:
    warnings.simplefilter("ignore")
    if matplotlib := sys.modules.get("matplotlib"):
        matplotlib.rc_file_defaults()
        if (pyplot := sys.modules.get("matplotlib.pyplot")) and pyplot.get_backend() != BACKEND:
            pyplot.switch_backend(BACKEND)
    if pandas := sys.modules.get("pandas"):
        pandas.reset_option("all")
