"""The bins of a histogram."""

import math
from bisect import bisect_right
from itertools import pairwise
from typing import Any

from tierbook.kernel.plot.axes import extent, round_step
from tierbook.kernel.plot.columns import Span, evenly, finite, is_single, listed

MOST_BINS = 1000


def bin_edges(values: list[float], bins: Any, fixed: Span | None, is_log: bool) -> list[float]:
    """A number of bins share the axis's range, or the data's. With no number, their edges are round."""
    if bins is not None and not is_single(bins):
        edges = [finite(edge, "each edge of bins") for edge in listed(bins, "bins")]
        if not 2 <= len(edges) <= MOST_BINS + 1 or any(left >= right for left, right in pairwise(edges)):
            raise ValueError(f"the edges of bins must be 2 to {MOST_BINS + 1:,} numbers that rise")
        return edges
    if bins is not None and not (hasattr(bins, "__index__") and 1 <= bins <= MOST_BINS):
        raise ValueError(
            f"bins must be a whole number from 1 to {MOST_BINS:,}, or a list of edges; got {bins!r:.40}"
        )
    ends = fixed or extent(values) or (1.0, 10.0)
    low, high = (math.log10(end) if is_log else end for end in ends)
    if high - low <= max(abs(low), abs(high)) * 1e-12:
        room = max(0.5, abs(low) * 1e-6)
        low, high = low - room, high + room
    count = bins or min(40, max(5, math.ceil(2 * len(values) ** (1 / 3))))
    if is_log:
        edges = [10**power for power in evenly((low, high), count + 1)]
        return [min(edges[0], ends[0]), *edges[1:-1], max(edges[-1], ends[1])]
    if bins:
        return evenly((low, high), count + 1)
    step = round_step((high - low) / count / 1.5)
    if step <= 1 and all(value.is_integer() for value in values):  # such as throws of a die: a bar on each
        return [number - 0.5 for number in range(math.ceil(low), math.floor(high) + 2)]
    edges = [
        float(f"{number * step:.15g}") for number in range(math.floor(low / step), math.ceil(high / step) + 1)
    ]
    return [min(edges[0], low), *edges[1:-1], max(edges[-1], high)]


def count_in_bins(values: list[float], edges: list[float], density: bool) -> list[float]:
    """As in NumPy, a bin holds its left edge, and the last holds its right edge too."""
    counts = [0.0] * (len(edges) - 1)
    for value in values:
        if edges[0] <= value <= edges[-1]:
            counts[min(bisect_right(edges, value), len(counts)) - 1] += 1
    total = sum(counts) or 1
    widths = (right - left for left, right in pairwise(edges))
    return [count / total / width for count, width in zip(counts, widths, strict=True)] if density else counts
