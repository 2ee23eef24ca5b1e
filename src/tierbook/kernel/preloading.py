"""Importing a page's packages ahead of its code: for a layer of the snapshot, or as Python starts."""

import gc
import io
import sys
import warnings
from contextlib import redirect_stdout, suppress
from importlib import import_module, invalidate_caches

from tierbook.kernel import adaptations, display
from tierbook.kernel.protocol import Emit, Json


def load(request: Json, emit: Emit) -> Json:
    """`modules` may name other things too, as `from pandas import DataFrame` does."""
    adaptations.install()
    invalidate_caches()  # A layer is made with the clock stopped, so no folder looks changed.
    with redirect_stdout(io.StringIO()):
        for module in request["modules"]:
            with suppress(Exception):  # The page's own code reports that, at its line.
                import_module(module)
        # These libraries import much on first use. Their filters for warnings must last, and ours must not.
        with suppress(Exception):
            _use_matplotlib()
            _use_pandas()
    gc.collect()
    gc.freeze()  # A collection would otherwise visit, and write to, every object of every library.
    return {}


def _use_matplotlib() -> None:
    if "matplotlib" not in sys.modules or "tierbook.kernel.drawing.drawing" in sys.modules:
        return
    from tierbook.kernel.drawing.drawing import rehearse

    rehearse(formulas=False)  # A formula would leave its font's file open.


def _use_pandas() -> None:
    if pandas := sys.modules.get("pandas"):
        with warnings.catch_warnings(action="ignore"):
            frame = pandas.read_csv(io.StringIO("kind,x,y\na,1,2.5\nb,2,3.5\n"))
            repr(frame.groupby("kind").mean().describe())
            display.block_of(frame)
            if "matplotlib" in sys.modules:
                display.block_of(frame.plot.scatter("x", "y").figure)
                display.take_open_figures()
