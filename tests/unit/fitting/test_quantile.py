from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog
from support.exact_fits import fractions, inverse, with_ones

from fitting import fit_quantile, pinball_loss

TABLES = {
    "plain": lambda random, shape: random.normal(size=shape),
    "ties": lambda random, shape: random.integers(0, 4, shape),
    "tenths": lambda random, shape: random.integers(0, 5, shape) / 10,
    "timestamps": lambda random, shape: 1.7e9 + random.integers(0, 50, shape),
    "outliers": lambda random, shape: random.normal(size=shape) * 1e9 ** (random.random(shape) < 0.1),
    "nearly a line": lambda random, shape: (
        random.normal(size=(shape[0], 1)) + 1e-11 * random.normal(size=shape)
    ),
}


def exact_loss(columns, y, tau, pins):
    if (solver := inverse(columns[list(pins)])) is None:
        return np.inf
    return sum(max(tau * miss, (tau - 1) * miss) for miss in y - columns @ (solver @ y[list(pins)]))


@pytest.mark.parametrize("kind", TABLES)
@pytest.mark.parametrize("width", [1, 2])
def test_no_corner_is_lower(kind, width):
    random = np.random.default_rng(0)
    for tau in (Fraction(1, 2), Fraction(1, 10), Fraction(3, 4), Fraction(999, 1000)):
        table = TABLES[kind](random, (9, width + 1))
        fit = fit_quantile(table[:, 1:], table[:, 0], float(tau))
        columns, y = with_ones(table[:, 1:]), fractions(table[:, 0])
        least = min(exact_loss(columns, y, tau, pins) for pins in combinations(range(9), width + 1))
        assert float(exact_loss(columns, y, tau, fit.through)) == approx(float(least), rel=1e-14, abs=0)
        assert fit.loss == approx(float(least), rel=1e-12, abs=0)
        assert not fit.residuals[list(fit.through)].any()


@pytest.mark.parametrize("kind", ["plain", "ties", "tenths"])
@pytest.mark.parametrize(("width", "tau"), [(1, 0.5), (3, 0.9), (8, 0.25)])
def test_larger_tables_match_linear_programming(kind, width, tau):
    table = TABLES[kind](np.random.default_rng(1), (1500, width + 1))
    X, y = table[:, 1:], table[:, 0]
    dual = linprog(-y, A_eq=np.c_[np.ones(len(y)), X].T, b_eq=np.zeros(width + 1), bounds=(tau - 1, tau))
    fit = fit_quantile(X, y, tau)
    assert fit.loss == approx(-dual.fun, rel=1e-11)
    assert np.mean(fit.residuals < 0) <= tau <= np.mean(fit.residuals <= 0)


def test_a_tie_goes_to_the_lower_line_in_any_order():
    x, y = np.array([0, 0, 1, 1, 2, 2]), np.array([0, 4, 1, 5, 2, 6])
    for seed in range(10):
        order = np.random.default_rng(seed).permutation(6)
        assert fit_quantile(x[order], y[order]).coefficients.tolist() == [0, 1]


def test_points_on_one_line():
    assert fit_quantile(range(500), np.arange(500) * 3 + 1, 0.3).coefficients.tolist() == [1, 3]
    assert fit_quantile([1, 2], [5, 5]).coefficients.tolist() == [5, 0]
    assert fit_quantile([0, 1, 2, 3], [7, 2, 4, 60], 0.25, intercept=False).slope == 2


def test_pinball_loss():
    assert pinball_loss([4, -8], 0.75) == 3 + 2
