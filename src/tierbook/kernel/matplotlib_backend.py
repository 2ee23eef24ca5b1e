"""The matplotlib backend of both Pythons, by which `plt.show()` draws in a cell's output."""

from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg

from tierbook.kernel import display


class FigureManager(FigureManagerBase):
    def show(self) -> None:
        display.show(self.canvas.figure)

    @classmethod
    def pyplot_show(cls, *, block: bool | None = None) -> None:
        if display.has_output():  # A figure's script leaves its figure open for the build.
            for figure in display.take_open_figures():
                display.show(figure)


class FigureCanvas(FigureCanvasAgg):
    manager_class = FigureManager
