"""The course's model. Pages, figures and readers all import this one copy."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

GRAVITY = 9.81  # metres per second squared


def period(length: ArrayLike, gravity: float = GRAVITY) -> NDArray[np.float64]:
    """Seconds for one small swing, there and back, on a string of `length` metres."""
    seconds: NDArray[np.float64] = 2 * np.pi * np.sqrt(np.asarray(length) / gravity)
    return seconds


def timings() -> NDArray[np.float64]:
    """Two rows: the lengths, and their periods. Data is always opened by its path in docs/."""
    return np.loadtxt("data/swings.csv", delimiter=",", skiprows=1, unpack=True)
