"""What the parent does once, so that no figure's process has to."""

from matplotlib import pyplot

from tierbook.execution.figures import drawing, lettering, scripts


def warm() -> None:
    """Draw a figure and throw it away: matplotlib imports, parses and compiles much on first use."""
    figure, axes = pyplot.subplots()
    axes.scatter([1, 2], [1, 2])
    axes.plot([1, 2], [1, 2], label="$x$")
    axes.legend(loc="upper left")
    drawing.draw(figure)
    pyplot.close(figure)
    lettering.widths(True)
    scripts.excerpt("def figure(): pass", "figure")
