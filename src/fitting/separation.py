"""Can a flat boundary split two classes with no point on the wrong side?

Give each point a margin: the boundary's formula there, with the sign flipped for class 0. We want
margins that are all at least 0, and not all 0. Fix their sum at 1. Then Σ|margin| is at least 1, and
is exactly 1 only if none is negative. Making a sum of absolute values least is median regression.
"""

import numpy as np

from .arrays import Floats
from .design import Linear
from .quantile import lowest_corner


def is_separable(design: Linear, signs: Floats) -> bool:
    """Whether the points with sign +1 can be split from those with −1. Some may lie on the boundary."""
    signed = np.column_stack([column.high * signs for column in design.columns(design.x)])
    # Each point asks for a margin of 0. One more row asks, twice as firmly, that they add up to 1.
    rows = np.vstack([signed, 2 * signed.sum(axis=0)])
    targets = np.append(np.zeros(len(signs)), 2)
    best = lowest_corner(Linear(rows, intercept=False), targets, tau=0.5)
    margins = best.fitted[:-1]
    rounding = 2.0**-51 * (np.abs(signed) @ np.abs(best.coefficients))
    return bool(np.all(margins >= -rounding) and np.any(margins > rounding))
