"""A matplotlib renderer for the page.

Matplotlib's own SVG has fixed colours, dozens of ids and many times the bytes, and cropping it costs a
second pass.
"""

import math
import re
from html import escape
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Transform

from tierbook.kernel.drawing import pictures, text_metrics
from tierbook.kernel.drawing.writer import (
    Bounds,
    Colour,
    SvgWriter,
    extent,
    place,
    rectangle,
    trace,
)
from tierbook.kernel.svg import number
from tierbook.kernel.svg import path as path_element

PIXELS_A_POINT = 2
_ANCHORS = {"center": (0.5, ' text-anchor="middle"'), "right": (1.0, ' text-anchor="end"')}
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


class Renderer(RendererBase):
    def __init__(self, width: float, height: float) -> None:
        super().__init__()
        self.width, self.height = width, height
        self.svg = SvgWriter()

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def get_image_magnification(self) -> float:
        return PIXELS_A_POINT

    def option_image_nocomposite(self) -> bool:
        return True

    def open_group(self, s: str, gid: str | None = None) -> None:
        if s == "matplotlib.axis":
            self.svg.allow_reordering(True)

    def close_group(self, s: str) -> None:
        if s == "matplotlib.axis":
            self.svg.allow_reordering(False)

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        styles = self._styles(gc, rgbFace)
        if not styles:
            return
        if rgbFace is None and not gc.get_hatch():
            # Only an unfilled line can be cut short or simplified without changing its look.
            surround = (-self.width, -self.height, 2 * self.width, 2 * self.height)
            path = path.cleaned(transform, True, surround, simplify=path.should_simplify, curves=True)
        else:
            path = place(path, transform)
        bounds = extent(path)
        element = _circle(bounds) if bounds and _is_circle(path, bounds) else path_element(trace(path))
        for style in styles:
            self.svg.add(element, style, bounds, gc)

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        points = trans.transform(path.vertices)
        styles = self._styles(gc, rgbFace)
        marker = place(marker_path, marker_trans)
        bounds = extent(marker)
        if not styles or bounds is None:
            return
        is_circle = _is_circle(marker, bounds)
        left, bottom, right, top = bounds
        for x, y in points[np.isfinite(points).all(axis=1)].tolist():
            moved = (left + x, bottom + y, right + x, top + y)
            element = _circle(moved) if is_circle else path_element(trace(marker, shift=(x, y)))
            for style in styles:
                self.svg.add(element, style, moved, gc)

    def _styles(self, gc: GraphicsContextBase, face: Colour | None) -> list[str]:
        styles = (self.svg.style(gc, face), self.svg.hatching(gc) if gc.get_hatch() else "")
        return [style for style in styles if style]

    def draw_image(self, gc: GraphicsContextBase, x: float, y: float, im: Any, transform: Any = None) -> None:
        if im.size:
            self.draw_bitmap(gc, x, y, im, None)

    def draw_bitmap(
        self, gc: GraphicsContextBase, x: float, y: float, rows: Any, colour: Colour | None
    ) -> None:
        """Draw rows of pixels, lowest first. `colour` is their only colour, if they have just one."""
        pixels = np.asarray(rows)[::-1]
        height, width = (length / PIXELS_A_POINT for length in pixels.shape[:2])
        bounds = (x, y, x + width, y + height)
        box = rectangle(bounds)
        # Material's instant navigation throws on an SVG element with a plain `href`.
        if colour is None:
            self.svg.add(f'<image {box} xlink:href="{pictures.picture_url(pixels)}"/>', "", bounds, gc)
            return
        mask = self.svg.define("mask", f'><image {box} xlink:href="{pictures.mask_url(pixels)}"/>')
        self.svg.add(f'<rect {box} mask="{mask}"/>', self.svg.paint({"fill": colour}), bounds, gc)

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        runs = text_metrics.runs(s, prop, bool(ismath))
        descent = max((run.descent for run in runs), default=0)
        return sum(run.width for run in runs), max((run.ascent for run in runs), default=0) + descent, descent

    def _get_font_height_metrics(self, prop: FontProperties) -> tuple[float, float, float]:
        """Without this method matplotlib would space lines by one of the machine's fonts."""
        size = prop.get_size_in_points()
        return text_metrics.ASCENT * size, text_metrics.DESCENT * size, 0.25 * size

    def draw_tex(self, gc: GraphicsContextBase, *label: Any, mtext: Text | None = None) -> None:
        raise ValueError("`usetex` needs LaTeX on every machine; leave it off, and write $…$ in labels")

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Text | None = None,
    ) -> None:
        if not s.strip() or not math.isfinite(x + y):
            return
        runs = text_metrics.runs(s, prop, bool(ismath))
        # A reader's font may be a little wider, so a label holds on to the end that it is aligned by.
        is_aligned = mtext and len(runs) == 1 and (not angle or mtext.get_rotation_mode() == "anchor")
        alignment = mtext.get_horizontalalignment() if mtext and is_aligned else "left"
        share, anchor = _ANCHORS.get(alignment, (0.0, ""))
        elements, pen = "", x
        for run in runs:
            if run.outline is not None:
                elements += path_element(trace(place(run.outline, Affine2D().translate(pen, y)), 2))
            else:
                words = escape(_NOT_XML.sub(" ", run.words))
                words = re.sub(r"^ | (?= |$)", "\u00a0", words)  # SVG would drop these spaces
                elements += f'<text x="{number(pen + share * run.width)}" y="{number(-y)}">{words}</text>'
            pen += run.width
        if angle:
            elements = f'<g transform="rotate({number(-angle)} {number(x)} {number(-y)})">{elements}</g>'
        style = self.svg.paint({"fill": gc.get_rgb()})
        if style:
            bounds = _turned_box(x, y, *self.get_text_width_height_descent(s, prop, ismath), angle)
            self.svg.add(elements, style + _font(prop) + anchor, bounds, gc)


def _font(prop: FontProperties) -> str:
    return (
        f' font-size="{number(prop.get_size_in_points())}"'
        + (' font-weight="bold"' if text_metrics.is_bold(prop) else "")
        + (' font-style="italic"' if prop.get_style() != "normal" else "")
        + (' font-family="monospace"' if text_metrics.is_monospace(prop) else "")
    )


def _turned_box(x: float, y: float, width: float, height: float, descent: float, angle: float) -> Bounds:
    turn = complex(math.cos(math.radians(angle)), math.sin(math.radians(angle)))
    corners = [complex(x, y) + turn * complex(u, v - descent) for u in (0, width) for v in (0, height)]
    xs, ys = [corner.real for corner in corners], [corner.imag for corner in corners]
    return min(xs), min(ys), max(xs), max(ys)


def _is_circle(path: Path, bounds: Bounds) -> bool:
    circle = Path.unit_circle()
    if len(path) != len(circle) + 1:  # cleaning adds a stop
        return False
    x, y, radius = _centre_and_radius(bounds)
    misfit = np.asarray(path.vertices)[:-2] - (np.asarray(circle.vertices)[:-1] * radius + (x, y))
    return bool(np.abs(misfit).max() <= 0.01)


def _circle(bounds: Bounds) -> str:
    """The commonest marker, in a tenth of the bytes of its eight curves."""
    x, y, radius = _centre_and_radius(bounds)
    return f'<circle cx="{number(x)}" cy="{number(-y)}" r="{number(radius, 2)}"/>'


def _centre_and_radius(bounds: Bounds) -> tuple[float, float, float]:
    left, bottom, right, top = bounds
    return (left + right) / 2, (bottom + top) / 2, (right - left) / 2
