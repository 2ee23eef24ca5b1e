"""The two distributions that intervals need: the beta, and Student's t, which comes from it."""

from decimal import Context, Decimal, localcontext
from functools import lru_cache
from itertools import count
from math import tau

_CONTEXT = Context(prec=40)


@lru_cache(maxsize=256)
def t_critical(level: float, degrees_of_freedom: int) -> float:
    """The t for which Student's distribution puts the share `level` between −t and t."""
    # t² / degrees_of_freedom is the odds of a beta variable.
    with localcontext(_CONTEXT):
        return float((degrees_of_freedom * _beta_odds(level, 0.5, degrees_of_freedom / 2)).sqrt())


@lru_cache(maxsize=256)
def beta_quantile(p: float, a: float, b: float) -> float:
    """The value below which the beta distribution with shapes a and b puts the share p."""
    with localcontext(_CONTEXT):
        odds = _beta_odds(p, a, b)
        return float(odds / (1 + odds))


def _beta_odds(p: float, first: float, second: float) -> Decimal:
    """x / (1 − x) at the beta distribution's p-quantile x.

    As a function of the log odds, the log of the share below x is concave, so Newton's method
    finds the answer from any start.
    """
    share, a, b = map(Decimal.from_float, (p, first, second))
    if p > 0.5:  # Work from the nearer tail.
        share, a, b = 1 - share, b, a
    log_beta = _log_gamma(a) + _log_gamma(b) - _log_gamma(a + b)
    odds, step = a / b, Decimal(1)
    while abs(step) > Decimal("1e-12"):  # The error left is about the square of the last step.
        x, rest = odds / (1 + odds), 1 / (1 + odds)
        density = (a * x.ln() + b * rest.ln() - log_beta).exp()
        if x < (a + 1) / (a + b + 2):
            below = density * _continued_fraction(x, a, b)
        else:
            below = 1 - density * _continued_fraction(rest, b, a)
        step = max((share / below).ln() * below / density, Decimal(-2))  # Not too far into the tail.
        odds *= step.exp()
    return 1 / odds if p > 0.5 else odds


def _continued_fraction(x: Decimal, a: Decimal, b: Decimal) -> Decimal:
    """The incomplete beta integral over xᵃ(1 − x)ᵇ, by Lentz's method."""
    value, upper, lower = Decimal(1), Decimal(1), Decimal(0)
    for index in count(1):
        m = index // 2
        top = -(a + m) * (a + b + m) if index % 2 else m * (b - m)
        term = top * x / ((a + index - 1) * (a + index))
        upper, lower = 1 + term / upper, 1 / (1 + term * lower)
        value *= upper * lower
        if abs(upper * lower - 1) < Decimal("1e-30"):
            break
    return 1 / (a * value)


def _log_gamma(z: Decimal) -> Decimal:
    """log Γ(z) by Stirling's series. A float's would lose its digits when three of them are combined."""
    climbed = Decimal(1)
    while z < 200:  # The series is good for large z, and Γ(z) = Γ(z + 1) / z.
        climbed *= z
        z += 1
    series = 1 / (12 * z) - 1 / (360 * z**3) + 1 / (1260 * z**5)
    return (z - Decimal("0.5")) * z.ln() - z + (Decimal.from_float(tau).sqrt() / climbed).ln() + series
