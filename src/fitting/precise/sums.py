"""Sums of products with no rounding, at the speed of NumPy's matrix product.

Write each number in base 2²⁰, as in long multiplication. A product of two such digits has 40 bits,
and a block of 2¹³ of them adds up to at most 53 bits: just what a float holds exactly. So the
matrix product of the digits makes no error, in whatever order it adds. The idea is Ozaki's.
"""

from collections.abc import Callable
from decimal import Decimal
from functools import reduce

import numpy as np

from ..arrays import Array, Floats, blocks
from .pairs import Pair

BASE = 2**20
PLACES = 10  # What lies 60 decimal places below a column's largest value is dropped.
BATCH = 2**19  # The sums over this many rows still fit in 64-bit integers.
PLACE_VALUES = np.array([BASE**power for power in reversed(range(2 * PLACES - 1))], dtype=object)


def sums_of_products(columns_at: Callable[[slice], list[Pair]], length: int) -> Array:
    """Σ aᵢbᵢ for every two columns a and b, as a square table of Decimals.

    `columns_at(rows)` gives those rows of each column. All values lie within ±1.
    """
    total = 0
    for batch in blocks(length, BATCH):
        rows = blocks(min(batch.stop, length), start=batch.start)
        by_place = reduce(np.add, (_long_multiplication(_digits(columns_at(block))) for block in rows))
        used = by_place.any(axis=(0, 1))
        total += by_place[..., used].astype(object) @ PLACE_VALUES[used]
    return np.asarray(total * Decimal.from_float(BASE ** (-2 * PLACES)))


def _digits(columns: list[Pair]) -> Floats:
    """The digits after the point, indexed by place, column and row. A digit may be negative."""
    rest = np.empty((len(columns), len(columns[-1].high)))
    for index, column in enumerate(columns):
        rest[index] = column.high
    digits = _peel(rest)
    if any(isinstance(column.low, np.ndarray) for column in columns):
        for index, column in enumerate(columns):
            rest[index] = column.low
        shorter, digits = sorted((digits, _peel(rest)), key=len)
        digits[: len(shorter)] += shorter
    return digits


def _peel(rest: Floats) -> Floats:
    """Take digits off the front of the numbers until nothing is left."""
    digits = np.empty((PLACES, *rest.shape))
    for place in range(PLACES):
        rest *= BASE
        rest -= np.rint(rest, out=digits[place])
        if place >= 2 and not rest.any():  # Few floats end sooner, and looking takes time.
            break
    return digits[: place + 1]


def _long_multiplication(digits: Floats) -> Array:
    """Multiply every digit by every other, and add up the products that belong in the same place."""
    places, width, _ = digits.shape
    flat = digits.reshape(places * width, -1)
    products = (flat @ flat.T).astype(np.int64).reshape(places, width, places, width)
    by_place = np.zeros((width, width, len(PLACE_VALUES)), dtype=np.int64)
    for place in range(places):
        by_place[..., place : place + places] += products[place].swapaxes(1, 2)
    return by_place
