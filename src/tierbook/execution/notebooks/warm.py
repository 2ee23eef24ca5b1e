"""What the parent does once, so that no notebook's process has to."""

from importlib import import_module

from tierbook.execution.figures import warm as figures
from tierbook.execution.notebooks import shell


def warm() -> None:
    import_module("tierbook.execution.notebooks.job")
    figures.warm()
    shell.start()
