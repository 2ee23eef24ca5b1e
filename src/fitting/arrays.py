"""The arrays that fits are made of and give back."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np

Floats: TypeAlias = np.ndarray[Any, np.dtype[np.float64]]
Array: TypeAlias = np.ndarray[Any, Any]
# Whatever holds numbers: a number, list, range, array, or pandas column or table.
Data: TypeAlias = Any
# A plain number for one input, and an array for many.
OneOrMany: TypeAlias = Any

BLOCK = 8192


def blocks(stop: int, size: int = BLOCK, start: int = 0) -> Iterator[slice]:
    """Cut a long job into pieces that fit in the processor's cache."""
    return (slice(first, first + size) for first in range(start, stop, size))


def frozen(values: Data) -> Floats:
    """An array that cannot be changed, so that a fit always agrees with itself."""
    array = np.asarray(values, dtype=np.float64)
    array.flags.writeable = False
    return array


def scale_for(values: Floats) -> float:
    """A power of two that brings all the values within ±1. Multiplying by it rounds nothing."""
    _, exponent = np.frexp(max(values.max(), -values.min()))
    return 2.0 ** -max(int(exponent), -1023)
