"""What the parent does once, so that no figure's process has to."""

from functools import wraps
from importlib import import_module
from typing import Any

from matplotlib import pyplot, rcParams
from matplotlib._pylab_helpers import Gcf

from tierbook.execution.figures import drawing, excerpt, lettering


def warm() -> None:
    """Draw a figure and throw it away: matplotlib imports, parses and compiles much on first use."""
    import_module("tierbook.execution.figures.scripts")
    figure, axes = pyplot.subplots()
    axes.scatter([1, 2], [1, 2])
    axes.plot([1, 2], [1, 2], label="$x$")
    axes.legend(loc="upper left")
    drawing.draw(figure)
    pyplot.close(figure)
    lettering.widths(True)
    excerpt.excerpt("def figure(): pass", "figure")
    _make_first_subplots()


def _make_first_subplots() -> None:
    """Most figures start with a plain `subplots()`, a third of their cost. Each fork inherits one ready."""
    make = pyplot.subplots
    ready = [make()]
    Gcf.figs.clear()
    style = dict.copy(rcParams)

    @wraps(make)
    def subplots(*arguments: Any, **options: Any) -> Any:
        size = options.get("figsize", style["figure.figsize"])
        is_plain = not arguments and options.keys() <= {"figsize"} and size is not None and len(size) == 2
        if not (ready and is_plain and not Gcf.figs and dict.copy(rcParams) == style):
            return make(*arguments, **options)
        figure, axes = ready.pop()
        figure.set_size_inches(size)
        return pyplot.figure(figure), axes

    pyplot.subplots = subplots
