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
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.collections import Collection, QuadMesh, TriMesh
from matplotlib.colors import to_rgba, to_rgba_array
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure
from matplotlib.gridspec import SubplotParams
from matplotlib.layout_engine import TightLayoutEngine
from matplotlib.lines import Line2D

from tierbook.execution.figures import markup, ticks
from tierbook.execution.figures.renderer import PIXELS_A_POINT, Renderer

# Past these, an artist is lighter as a bitmap.
MOST_MARKS = 1500
MOST_VERTICES = 8000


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
        for axes in _all_axes(figure.axes):
            _prepare(axes, undo)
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


def _prepare(axes: Axes, undo: ExitStack) -> None:
    artists: list[Artist] = [*axes.images, *axes.collections, *axes.lines, *axes.patches, *axes.texts]
    # Colours that stand for values must match their key, so the whole panel keeps its light look.
    is_keyed = any(map(_shows_values, artists))
    if is_keyed and axes.name != "3d":
        if not to_rgba(axes.patch.get_facecolor())[3]:
            undo.callback(axes.patch.set_facecolor, axes.patch.get_facecolor())
            axes.patch.set_facecolor("white")
        artists.append(axes.patch)
    for artist in artists:
        keeps_colours = _shows_values(artist) if axes.name == "3d" else is_keyed
        is_heavy = _is_heavy(artist)
        if keeps_colours or is_heavy:
            stand_in = partial(_draw_artist, artist, artist.draw, keeps_colours, is_heavy)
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


def _is_heavy(artist: Artist) -> bool:
    if isinstance(artist, Line2D):
        path = artist.get_path()
        if _has_markers(artist) and artist.get_markevery() is None:
            return len(path) > MOST_MARKS
        return len(path) > MOST_VERTICES and (
            len(path.cleaned(artist.get_transform(), remove_nans=True, simplify=True)) > MOST_VERTICES / 4
        )
    if isinstance(artist, QuadMesh | TriMesh):
        return True  # as shapes, cells show seams
    if isinstance(artist, Collection):
        # A 3D surface has faces, and no paths until it is projected.
        paths = artist.get_paths()
        marks = max(len(paths), len(np.asarray(artist.get_offsets())), len(getattr(artist, "_faces", ())))
        return marks > MOST_MARKS or sum(map(len, paths)) > MOST_VERTICES
    return False


def _draw_artist(
    artist: Artist, plain: Callable[[Any], None], keeps_colours: bool, is_heavy: bool, renderer: Renderer
) -> None:
    renderer.sheet.keeps_colours = keeps_colours
    if is_heavy:
        _draw_as_bitmap(artist, plain, renderer)
    else:
        plain(renderer)
    renderer.sheet.keeps_colours = False


def _draw_as_bitmap(artist: Any, plain: Callable[[Any], None], renderer: Renderer) -> None:
    figure = artist.figure.figure
    width, height = (round(length * PIXELS_A_POINT) for length in (renderer.width, renderer.height))
    bitmap: Any = RendererAgg(width, height, 72 * PIXELS_A_POINT)  # type: ignore[no-untyped-call]
    figure.set_dpi(72 * PIXELS_A_POINT)
    plain(bitmap)
    figure.set_dpi(72)
    pixels = np.asarray(bitmap.buffer_rgba())[::-1]
    rows, columns = (np.flatnonzero(pixels[..., 3].any(axis=axis)) for axis in (1, 0))
    if len(rows):
        drawn = pixels[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        x, y = columns[0] / PIXELS_A_POINT, rows[0] / PIXELS_A_POINT
        renderer.draw_bitmap(renderer.new_gc(), x, y, drawn, _sole_colour(artist))


def _sole_colour(artist: Any) -> tuple[float, ...] | None:
    if isinstance(artist, Line2D):
        used = [artist.get_color()] if artist.get_linestyle() != "None" else []
        used += [artist.get_markerfacecolor(), artist.get_markeredgecolor()] if _has_markers(artist) else []
        colours = to_rgba_array(used)
    else:
        colours = np.concatenate([artist.get_facecolor(), artist.get_edgecolor()])
    visible = colours[colours[:, 3] > 0, :3]
    return (*visible[0].tolist(), 1.0) if len(visible) and (visible == visible[0]).all() else None


def _has_markers(line: Line2D) -> bool:
    return str(line.get_marker()).strip().lower() not in ("none", "")
