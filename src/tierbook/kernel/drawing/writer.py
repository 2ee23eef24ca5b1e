"""The SVG being written: its elements, grouped by style, and the bounds of what they cover."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import cast

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform

from tierbook.kernel.drawing.colours import themed
from tierbook.kernel.drawing.markup import ID_PREFIX, Drawing
from tierbook.kernel.svg import number
from tierbook.kernel.svg import path as path_element

Bounds = tuple[float, float, float, float]  # left, bottom, right and top, with y upwards as in matplotlib
Colour = Sequence[float]
_COMMANDS = {Path.MOVETO: ("M", 1), Path.LINETO: ("L", 1), Path.CURVE3: ("Q", 2), Path.CURVE4: ("C", 3)}
_MARGIN = 3


def trace(path: Path, digits: int = 1, shift: tuple[float, float] = (0, 0)) -> str:
    """The `d` of a cleaned path. SVG's y runs downwards, so every y is written negated."""
    points = (((np.asarray(path.vertices) + shift) * (1, -1)).round(digits) + 0.0).tolist()
    pieces, owed = [], 0
    for (x, y), code in zip(points, np.asarray(path.codes).tolist(), strict=True):
        if code == Path.CLOSEPOLY:
            pieces.append("z")
        elif code != Path.STOP:
            command, owed = (" ", owed) if owed else _COMMANDS[code]
            pieces.append(f"{command}{x:g} {y:g}")
            owed -= 1
    return "".join(pieces).replace(" -", "-")


def place(path: Path, transform: Transform) -> Path:
    return path.cleaned(transform, remove_nans=True, curves=True)


def extent(path: Path) -> Bounds | None:
    codes = np.asarray(path.codes)
    points = np.asarray(path.vertices)[(codes != Path.STOP) & (codes != Path.CLOSEPOLY)]
    return (*points.min(axis=0).tolist(), *points.max(axis=0).tolist()) if len(points) else None


class SvgWriter:
    def __init__(self) -> None:
        self.keeps_colours = False  # true while drawing colours that stand for values
        self.waiting: Callable[[], None] | None = None  # adds what belongs beneath the next element
        self._groups: list[tuple[str, list[str]]] = []
        self._first_open = -1  # of the groups that a new element may join
        self._definitions: dict[tuple[str, str], str] = {}
        self._bounds: Bounds = (math.inf, math.inf, -math.inf, -math.inf)

    @contextmanager
    def colours_kept(self, are_kept: bool) -> Iterator[None]:
        before, self.keeps_colours = self.keeps_colours, are_kept
        yield
        self.keeps_colours = before

    def catch_up(self) -> None:
        waiting, self.waiting = self.waiting, None
        if waiting:
            waiting()

    def add(self, elements: str, style: str, bounds: Bounds | None, gc: GraphicsContextBase) -> None:
        if bounds is None:
            return
        self.catch_up()
        left, bottom, right, top = bounds
        outline, transform = cast(tuple[Path | None, Transform], gc.get_clip_path())
        if outline is not None:
            shape = place(outline, transform)
            limits = extent(shape) or bounds
            style += self._clip(path_element(trace(shape)))
        elif (box := gc.get_clip_rectangle()) is not None:
            (x0, y0), (x1, y1) = box.get_points().tolist()
            limits = (min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
            if max(limits[0] - left, limits[1] - bottom, right - limits[2], top - limits[3]) > 0.1:
                style += self._clip(f"<rect {rectangle(limits)}/>")
        else:
            limits = bounds
        left, bottom = max(left, limits[0]), max(bottom, limits[1])
        right, top = min(right, limits[2]), min(top, limits[3])
        if left > right + 0.1 or bottom > top + 0.1:
            return
        known = self._bounds
        self._bounds = (min(known[0], left), min(known[1], bottom), max(known[2], right), max(known[3], top))
        for known_style, group in self._groups[self._first_open :]:
            if known_style == style:
                group.append(elements)
                return
        self._groups.append((style, [elements]))

    def allow_reordering(self, is_allowed: bool) -> None:
        """An axis takes turns at ticks and labels, which don't overlap, so each kind can share one group."""
        self.catch_up()
        self._first_open = len(self._groups) if is_allowed else -1

    def style(self, gc: GraphicsContextBase, face: Colour | None) -> str:
        """The attributes of a shape, or nothing if it is invisible."""
        edge = gc.get_rgb()
        if face is not None and (gc.get_forced_alpha() or len(face) == 3):
            face = (*face[:3], gc.get_alpha())
        paints = {"fill": face, "stroke": edge if gc.get_linewidth() else None}
        style = self.paint({part: colour for part, colour in paints.items() if colour is not None}, True)
        if " stroke=" in style:
            style += f' stroke-width="{number(gc.get_linewidth(), 2)}"'
            if (cap := gc.get_capstyle()) != "butt":
                style += f' stroke-linecap="{"square" if cap == "projecting" else cap}"'
            offset, dashes = gc.get_dashes()
            if dashes is not None:
                style += f' stroke-dasharray="{" ".join(map(number, np.asarray(dashes)))}"'
                style += f' stroke-dashoffset="{number(offset)}"' if offset else ""
        return style if not style or " fill=" in style else f' fill="none"{style}'

    def paint(self, colours: dict[str, Colour], is_area: bool = False) -> str:
        attributes, rules, areas = "", [], set()
        for part, (red, green, blue, opacity) in colours.items():
            if opacity:
                colour = f"#{round(red * 255):02x}{round(green * 255):02x}{round(blue * 255):02x}"
                attributes += f' {part}="{colour}"'
                attributes += f' {part}-opacity="{number(opacity, 3)}"' if opacity < 1 else ""
                if is_area and part == "fill":
                    areas.add(colour)  # an edge of the same colour goes with it
                if not self.keeps_colours and (value := themed(colour, colour in areas)):
                    rules.append(f"{part}:{value}")
        return attributes + (f' style="{";".join(rules)}"' if rules else "")

    def hatching(self, gc: GraphicsContextBase) -> str:
        tile = place(gc.get_hatch_path(), Affine2D().scale(72).translate(0, -72))
        colour = to_rgba(gc.get_hatch_color())
        style = (
            f'{self.paint({"fill": colour, "stroke": colour})} stroke-width="{gc.get_hatch_linewidth():g}"'
        )
        content = f' patternUnits="userSpaceOnUse" width="72" height="72"><path{style} d="{trace(tile)}"/>'
        return f' fill="{self.define("pattern", content)}"'

    def define(self, element: str, rest: str) -> str:
        """Give the `url(…)` of a definition; `rest` follows its id."""
        name = self._definitions.setdefault((element, rest), f"{ID_PREFIX}{len(self._definitions)}")
        return f"url(#{name})"

    def drawing(self) -> Drawing | None:
        """Cut to what was drawn, which spares a simple figure any pass of layout."""
        self.catch_up()
        if not self._groups:
            return None
        body = [f'<{tag} id="{name}"{rest}</{tag}>' for (tag, rest), name in self._definitions.items()]
        body += [f"<g{style}>{''.join(elements)}</g>" for style, elements in self._groups]
        left, bottom, right, top = self._bounds
        x, y = math.floor(left) - _MARGIN, math.floor(-top) - _MARGIN
        box = [x, y, math.ceil(right) + _MARGIN - x, math.ceil(-bottom) + _MARGIN - y]
        return Drawing(body="".join(body), box=box)

    def _clip(self, shape: str) -> str:
        return f' clip-path="{self.define("clipPath", f">{shape}")}"'


def rectangle(bounds: Bounds) -> str:
    left, bottom, right, top = bounds
    x, y, width, height = (number(value, 2) for value in (left, -top, right - left, top - bottom))
    return f'x="{x}" y="{y}" width="{width}" height="{height}"'
