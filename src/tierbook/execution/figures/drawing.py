"""From a matplotlib figure to a drawing, in one pass where it can be done."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.collections import Collection
from matplotlib.colors import to_rgba
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure
from matplotlib.gridspec import SubplotParams
from matplotlib.layout_engine import TightLayoutEngine

from tierbook.execution.figures import markup, ticks
from tierbook.execution.figures.crowds import Crowd
from tierbook.execution.figures.renderer import Renderer


class _Canvas(FigureCanvasBase):
    def __init__(self, figure: Figure) -> None:
        super().__init__(figure)
        self._renderer = Renderer(*figure.get_size_inches() * 72)

    def get_renderer(self) -> Renderer:
        return self._renderer

    def is_saving(self) -> bool:
        return True


def draw(figure: Figure) -> markup.Drawing | None:
    """The figure as SVG, or None if nothing is drawn on it. The figure can go on being used."""
    with ExitStack() as undo:
        undo.callback(figure.set_canvas, figure.canvas)
        undo.callback(figure.set_dpi, figure.dpi)
        renderer = _Canvas(figure).get_renderer()
        figure.set_dpi(72)
        panels = list(_all_axes(figure.axes))
        crowd = Crowd([artist for axes in panels for artist in _artists(axes)])
        for axes in panels:
            _prepare(axes, crowd, undo)
        _lay_out(figure, undo)
        figure.draw(renderer)
    return renderer.sheet.drawing()


def picture(figure: Figure, name: str = "", alt: str = "") -> str:
    """Markup for a figure that a cell made. Without `alt`, its titles and labels describe it."""
    labels = [figure.get_suptitle()]
    labels += [
        text for axes in figure.axes for text in (axes.get_title(), axes.get_ylabel(), axes.get_xlabel())
    ]
    drawing = draw(figure)
    alt = alt or ", ".join(dict.fromkeys(filter(None, labels))) or "matplotlib"
    return markup.inline(drawing, alt, name) if drawing else ""


def _all_axes(parents: list[Axes]) -> Iterator[Axes]:
    for axes in parents:
        yield axes
        yield from _all_axes(axes.child_axes)  # type: ignore[arg-type]


@contextmanager
def _replaced(owner: object, method: str, stand_in: Callable[..., Any]) -> Iterator[None]:
    vars(owner)[method] = stand_in
    try:
        yield
    finally:
        vars(owner).pop(method, None)


def _lay_out(figure: Figure, undo: ExitStack) -> None:
    """Keep panels apart, unless the author has seen to it. A lone panel needs only the final crop."""
    sides = ("left", "right", "bottom", "top", "wspace", "hspace")
    house = SubplotParams()
    is_adjusted = any(getattr(figure.subplotpars, side) != getattr(house, side) for side in sides)
    if len(figure.axes) <= 1 and not (figure.texts or figure.legends):
        undo.enter_context(_replaced(figure, "get_layout_engine", lambda: None))
    elif figure.get_layout_engine() is None and not is_adjusted:
        with warnings.catch_warnings(action="ignore"):  # axes placed by hand stay where they are
            TightLayoutEngine(pad=0.3, h_pad=1, w_pad=1).execute(figure)


def _artists(axes: Axes) -> list[Artist]:
    return [*axes.images, *axes.collections, *axes.lines, *axes.patches, *axes.texts]


def _prepare(axes: Axes, crowd: Crowd, undo: ExitStack) -> None:
    artists = _artists(axes)
    # Colours that stand for values must match their key, so the whole panel keeps its light look.
    is_keyed = any(map(_shows_values, artists))
    if is_keyed and axes.name != "3d":
        if not to_rgba(axes.patch.get_facecolor())[3]:
            undo.callback(axes.patch.set_facecolor, axes.patch.get_facecolor())
            axes.patch.set_facecolor("white")
        artists.append(axes.patch)
    for artist in artists:
        keeps_colours = _shows_values(artist) if axes.name == "3d" else is_keyed
        if keeps_colours or artist in crowd.members:
            stand_in = partial(_draw_artist, artist, artist.draw, keeps_colours, crowd)
            undo.enter_context(_replaced(artist, "draw", stand_in))
    if axes.name == "rectilinear":
        for axis in (axes.xaxis, axes.yaxis):
            for method, quicker in ticks.stand_ins(axis).items():
                undo.enter_context(_replaced(axis, method, quicker))


def _shows_values(artist: Any) -> bool:
    if not hasattr(artist, "get_array") or artist.get_array() is None:
        return False
    if artist.colorbar is not None:
        return True
    if np.max(1 if artist.get_alpha() is None else artist.get_alpha()) < 0.5:
        return False
    if isinstance(artist, ContourSet):
        return bool(artist.filled) and artist.colors is None
    return not isinstance(artist, Collection) or not len(getattr(artist, "get_sizes", list)())


def _draw_artist(
    artist: Artist, plain: Callable[[Any], None], keeps_colours: bool, crowd: Crowd, renderer: Renderer
) -> None:
    with renderer.sheet.colours_kept(keeps_colours):
        if artist in crowd.members:
            crowd.draw(artist, plain, renderer)
        else:
            plain(renderer)
