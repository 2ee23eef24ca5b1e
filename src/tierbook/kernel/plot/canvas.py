"""Shapes in data units as SVG, cut to the plot's edges."""

import math
from collections.abc import Iterable, Sequence
from html import escape
from itertools import pairwise

from tierbook.kernel.plot.columns import Span

Point = tuple[float, float]

WIDTH = 1000
FAR = 1e6  # in canvas units: a thousand plots away, and still within what browsers draw well
EDGE = 30  # shapes are cut this far out of sight

# A shape for each series, so that colour is never the only difference: a path from the centre, of radius one.
MARKERS = (
    "m-{0},0a{0},{0} 0 1 0 {1},0a{0},{0} 0 1 0 -{1},0",
    "m0,-{2}l{2},{1}h-{3}z",
    "m-{4},-{4}h{5}v{5}h-{5}z",
    "m0,-{2}l{2},{2}l-{2},{2}l-{2},-{2}z",
    "m0,{2}l{2},-{1}h-{3}z",
    "m-{0},-{0}h{1}l-{1},{1}h{1}z",
)


def marker(shape: int, radius: float) -> str:
    return MARKERS[shape].format(*(f"{radius * scale:.3g}" for scale in (1, 2, 1.2, 2.4, 0.85, 1.7)))


class Canvas:
    """A canvas has equal units across and down, so a square on it is a square on the screen."""

    def __init__(self, x: Span, y: Span, aspect: float, logs: tuple[bool, bool] = (False, False)) -> None:
        """`logs` says which of the axes are logarithmic."""
        self.x, self.y, self.logs = x, y, logs
        self.height = round(WIDTH / aspect, 1)

    def place(self, x: Iterable[float], y: Iterable[float]) -> list[Point]:
        (left, right), (bottom, top) = self.x, self.y
        if self.logs[0]:
            left, right, x = _log(left), _log(right), map(_log, x)
        if self.logs[1]:
            bottom, top, y = _log(bottom), _log(top), map(_log, y)
        return [
            ((u - left) / (right - left) * WIDTH, (top - v) / (top - bottom) * self.height)
            for u, v in zip(x, y, strict=True)
        ]

    def percent(self, x: float, y: float) -> Point:
        [(across, down)] = self.place([x], [y])
        return round(across / WIDTH * 100, 2) + 0.0, round(down / self.height * 100, 2) + 0.0

    def dots(self, x: list[float], y: list[float], shape: int, radius: float) -> str:
        # Dots that would hide each other are drawn once, so a huge table stays light.
        grain = 0.5 if len(x) <= 2000 else 5
        spots = dict.fromkeys(
            (round(across / grain), round(down / grain))
            for across, down in self.place(x, y)
            if -0.01 <= across <= WIDTH + 0.01 and -0.01 <= down <= self.height + 0.01
        )
        outline = marker(shape, radius)
        return "".join([f"M{across * grain:g},{down * grain:g}{outline}" for across, down in spots])

    def stroke(self, x: Iterable[float], y: Iterable[float]) -> str:
        """A line through the points, with a gap at any that is not finite."""
        points = self.place(x, y)
        parts, pen = [], None
        for start, end in pairwise(_thinned(points) if len(points) > 4 * WIDTH else points):
            if piece := self._cut(start, end):
                if piece[0] != pen:
                    parts.append("M{:.1f},{:.1f}".format(*piece[0]))
                pen = piece[1]
                parts.append("L{:.1f},{:.1f}".format(*pen))
        return "".join(parts)

    def _cut(self, start: Point, end: Point) -> tuple[Point, Point] | None:
        """The part of a segment that is in sight."""
        right, bottom = WIDTH + EDGE, self.height + EDGE
        (x1, y1), (x2, y2) = start, end
        if -EDGE <= x1 <= right and -EDGE <= x2 <= right and -EDGE <= y1 <= bottom and -EDGE <= y2 <= bottom:
            return start, end
        if not math.isfinite(x1 - x2) or not math.isfinite(y1 - y2):
            return None
        ends = [start, end]
        for axis, limit in ((0, right), (1, bottom)):
            for index in (0, 1):
                here, there = ends[index], ends[1 - index]
                edge = min(max(here[axis], -EDGE), limit)
                if edge == here[axis]:
                    continue
                if (here[axis] - edge) * (there[axis] - edge) > 0:
                    return None
                # Measured from the nearer end: beside a huge number, the other one's digits are lost.
                near, far = sorted((here, there), key=lambda point: abs(point[axis] - edge))
                share = (edge - near[axis]) / (far[axis] - near[axis])
                other = near[1 - axis] + share * (far[1 - axis] - near[1 - axis])
                ends[index] = (other, edge) if axis else (edge, other)
        return ends[0], ends[1]

    def area(self, x: list[float], low: list[float], high: list[float]) -> str:
        """The area between two curves. An infinite side fills the plot, and NaN leaves a gap."""
        runs: list[list[tuple[Point, Point]]] = [[]]
        for under, over in zip(self.place(x, low), self.place(x, high), strict=True):
            if math.isfinite(under[0]) and not math.isnan(under[1]) and not math.isnan(over[1]):
                runs[-1].append((under, over))
            elif runs[-1]:
                runs.append([])
        sides = ([under for under, _ in run] + [over for _, over in reversed(run)] for run in runs if run)
        return "".join(polygon(_thinned(side) if len(side) > 4 * WIDTH else side) for side in sides)

    def box(self, corner: Point, opposite: Point) -> str:
        """A rectangle between two points of the canvas."""
        if any(map(math.isnan, (*corner, *opposite))):
            return ""
        left, right = (min(max(point[0], -EDGE), WIDTH + EDGE) for point in (corner, opposite))
        top, bottom = (min(max(point[1], -EDGE), self.height + EDGE) for point in (corner, opposite))
        return f"M{left:.1f},{top:.1f}H{right:.1f}V{bottom:.1f}H{left:.1f}z"

    def squares(self, x: list[float], y: list[float], fitted: list[float], slopes: list[float]) -> str:
        """A square on each miss, on the side away from the line so that the line doesn't cross it."""
        parts = []
        for (across, down), (_, line), slope in zip(
            self.place(x, y), self.place(x, fitted), slopes, strict=True
        ):
            side = abs(line - down)
            if (down < line) == (slope >= 0):
                side = -side
            if not 0 <= across + side <= WIDTH and 0 <= across - side <= WIDTH:
                side = -side  # Only the other side has room for all of it.
            parts.append(self.box((across, down), (across + side, line)))
        return "".join(parts)

    def text(self, x: float, y: float, words: str, classes: str) -> str:
        """Text is placed by percentages, outside the scaled drawing, so it has one size on every screen."""
        across, down = self.percent(x, y)
        if not (0 <= across <= 100 and 0 <= down <= 100):
            return ""
        anchor, dx = ("start", 0.7) if across < 60 else ("end", -0.7)
        dy = -0.6 if down > 12 else 1.4
        return (
            f'<text class="{classes}" x="{across:g}%" y="{down:g}%" dx="{dx}em" dy="{dy}em" '
            f'text-anchor="{anchor}">{escape(words)}</text>'
        )


def _log(value: float) -> float:
    """Zero and less lie endlessly far down a logarithmic axis."""
    return -math.inf if value <= 0 else math.log10(value)


def polygon(corners: Sequence[Point]) -> str:
    near = (
        (x, y) if -FAR < x < FAR and -FAR < y < FAR else (min(max(x, -FAR), FAR), min(max(y, -FAR), FAR))
        for x, y in corners
    )
    return f"M{' '.join([f'{x:.1f},{y:.1f}' for x, y in near])}z"


def _thinned(points: list[Point]) -> list[Point]:
    """Of each run of points in one thin column, only the first, highest, lowest and last can be seen."""
    kept: list[Point] = []
    run: list[Point] = []
    for point in [*points, (math.nan, math.nan)]:
        if run and not (abs(point[0] - run[0][0]) < 1 and math.isfinite(point[1] + run[0][1])):
            downs = [down for _, down in run]
            telling = {0, downs.index(min(downs)), downs.index(max(downs)), len(run) - 1}
            kept += [run[index] for index in sorted(telling)]
            run = []
        run.append(point)
    return kept
