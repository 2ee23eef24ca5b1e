"""Numbers of about 32 digits, each kept as a float and the part that the float left out.

The methods are Knuth's for sums and Dekker's for products.
"""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any, NamedTuple

from ..arrays import Floats


class Pair(NamedTuple):
    """The number high + low. Each is a float, or an array of them."""

    high: Any
    low: Any = 0.0


def from_decimal(value: Decimal) -> Pair:
    high = float(value)
    return Pair(high, float(value - Decimal.from_float(high)))


def exact_sum(a: Any, b: Any) -> Pair:
    """a + b as rounded, and exactly what the rounding lost."""
    total = a + b
    b_kept = total - a
    return Pair(total, (a - (total - b_kept)) + (b - b_kept))


def exact_product(a: Any, b: Any) -> Pair:
    """a × b as rounded, and exactly what the rounding lost."""
    rounded = a * b
    (a1, a2), (b1, b2) = _halves(a), _halves(b)
    return Pair(rounded, (a1 * b1 - rounded) + a1 * b2 + a2 * b1 + a2 * b2)


def product(a: Pair, b: Pair) -> Pair:
    high, lost = exact_product(a.high, b.high)
    return Pair(high, lost + (a.high * b.low + a.low * b.high))


def weighted_sum(columns: Iterable[Pair], weights: Iterable[Pair], start: Any = 0.0) -> Floats:
    """start + Σ weight × column, rounded only at the end."""
    total, lost, size = start, 0.0, 0.0
    for column, weight in zip(columns, weights, strict=False):
        term = product(column, weight)
        total, slip = exact_sum(total, term.high)
        lost += slip + term.low
        size += abs(term.high)
    result: Any = total + lost
    # Terms that cancel in all of their digits leave 0, not dust. Adding 0.0 turns −0.0 into it.
    cleaned: Floats = result * (abs(result) > size * 2.0**-102) + 0.0
    return cleaned


def _halves(a: Any) -> Pair:
    """Two floats of 26 bits that add up to a. Products of such halves need no rounding."""
    stretched = a * (2.0**27 + 1)
    high = stretched - (stretched - a)
    return Pair(high, a - high)
