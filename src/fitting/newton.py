"""Newton's method for the logistic likelihood: step to the top of the best-fitting parabola, and repeat."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from .arrays import Array, Floats
from .design import Design
from .precise.decimals import many_digits
from .projection import Projection


class Step(NamedTuple):
    """Where one step of the climb ended."""

    weights: Array
    log_odds: Floats
    arrived: bool


def sigmoid(log_odds: Floats) -> Floats:
    """The probability 1 / (1 + exp(−log odds)), in a form that cannot overflow."""
    small = np.exp(-np.abs(log_odds))
    return np.asarray(np.where(log_odds >= 0, 1, small) / (1 + small))


def log_likelihood(log_odds: Floats, signs: Floats) -> float:
    """The log of the probability given to what happened. Signs are +1 for class 1 and −1 for class 0."""
    margins = signs * log_odds
    return float(np.sum(np.minimum(margins, 0) - np.log1p(np.exp(-np.abs(margins)))))


def spread_of(log_odds: Floats) -> Floats:
    """√(p(1 − p)), the standard deviation of each outcome. It is kept just above 0."""
    root = np.exp(-np.minimum(np.abs(log_odds) / 2, 70))
    return np.asarray(root / (1 + root**2))


def climb(design: Design, signs: Floats) -> Iterator[Step]:
    """Steps uphill from all coefficients 0, for as long as they are wanted."""
    weights = np.full(design.size, Decimal(0))
    log_odds = np.zeros(len(signs))
    frame = Projection(design, signs)
    axes, X = frame.unit_axes, frame.coordinates(design.x)
    while True:
        spread = spread_of(log_odds)
        curvatures, directions = _curvature(X, spread)
        if curvatures[0] < curvatures[-1] / 1000:  # A long ridge would cost digits: choose axes to suit it.
            frame = Projection(design, signs, emphasis=spread)
            axes, X = frame.unit_axes, frame.coordinates(design.x)
            log_odds = design.combine(weights, design.x)
            curvatures, directions = _curvature(X, spread)
        gradient = (signs * sigmoid(-signs * log_odds)) @ X  # Σ (y − probability) × row
        step = directions @ (gradient @ directions / curvatures)
        change = X @ step
        # The error left after a step is about the square of that step.
        arrived = bool(np.all(np.abs(change) <= 1e-9 * (1 + np.abs(log_odds))))
        height = log_likelihood(log_odds, signs)
        while log_likelihood(log_odds + change, signs) < height * (1 + 1e-10):
            step, change = step / 2, change / 2  # The parabola promised too much.
        log_odds = log_odds + change
        with many_digits():
            weights = weights + np.array([Decimal.from_float(part) for part in step]) @ axes
        yield Step(weights, log_odds, arrived)


def _curvature(X: Floats, spread: Floats) -> tuple[Floats, Floats]:
    """How sharply the log-likelihood bends along each of its principal directions, least first."""
    weighted = X.T * spread
    return np.linalg.eigh(weighted @ weighted.T)
