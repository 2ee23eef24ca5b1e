"""What the parent does once, so that no figure's process has to."""

from importlib import import_module

from tierbook.authors_python.figures import excerpt
from tierbook.kernel.drawing import drawing


def warm() -> None:
    import_module("tierbook.authors_python.figures.scripts")
    drawing.rehearse(formulas=True)
    excerpt.excerpt("def figure(): pass", "figure")
