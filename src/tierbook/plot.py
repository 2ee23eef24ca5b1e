"""Plots for pages and for readers' code, and the controls of an `explore` block."""

from tierbook.runner.plot.controls import Choice, Slider, Toggle
from tierbook.runner.plot.drags import DragLine, DragPoint, DragPoints
from tierbook.runner.plot.figure import Plot

__all__ = ["Choice", "DragLine", "DragPoint", "DragPoints", "Plot", "Slider", "Toggle"]
