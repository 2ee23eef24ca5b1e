"""Least squares against exact arithmetic and certified answers."""

import decimal

import numpy as np
import pytest
from support import nist
from support.exact_fits import digits, exact_fit, fractions, powers, with_ones

import fitting
from fitting.precise.pairs import Pair
from fitting.precise.sums import BATCH, sums_of_products

SPREADS = {
    "plain": lambda random, shape: random.normal(size=shape),
    "timestamps": lambda random, shape: 1.7e9 + random.uniform(0, 60, shape),
    "milliseconds apart": lambda random, shape: 1e9 + random.uniform(0, 0.05, shape),
    "years": lambda random, shape: random.integers(1900, 2030, shape),
    "many magnitudes": lambda random, shape: 10 ** random.uniform(-4, 4, shape),
    "tiny": lambda random, shape: 1e-25 * random.normal(size=shape),
    "huge": lambda random, shape: 1e25 * random.normal(size=shape),
}


def assert_agrees(fit, exact):
    for name in ("coefficients", "standard_errors", "residuals", "fitted", "rss", "leverage"):
        assert digits(getattr(fit, name), getattr(exact, name)) >= 14, name
    assert digits(fit.loo_residuals, exact.loo_residuals) >= 12


@pytest.mark.parametrize("spread", SPREADS)
@pytest.mark.parametrize("width", [1, 4])
@pytest.mark.parametrize("intercept", [True, False])
def test_linear(spread, width, intercept):
    random = np.random.default_rng(1)
    X, y = SPREADS[spread](random, (25, width)), SPREADS[spread](random, 25)
    exact = exact_fit(with_ones(X) if intercept else fractions(X), y)
    assert_agrees(fitting.fit_linear(X, y, intercept), exact)


@pytest.mark.parametrize("spread", SPREADS)
@pytest.mark.parametrize("degree", [0, 2, 5])
def test_polynomial(spread, degree):
    random = np.random.default_rng(2)
    x, y = SPREADS[spread](random, 25), random.normal(size=25)
    assert_agrees(fitting.fit_polynomial(x, y, degree), exact_fit(powers(x, degree), y))


def test_high_degree():
    x, y = np.arange(40) / 8 + 3, np.random.default_rng(3).normal(size=40)
    assert_agrees(fitting.fit_polynomial(x, y, 22), exact_fit(powers(x, 22), y))


@pytest.mark.parametrize("gap", [1e-4, 1e-9, 1e-13])
def test_nearly_dependent_columns(gap):
    random = np.random.default_rng(4)
    X, y = random.normal(size=(30, 1)) + gap * random.normal(size=(30, 3)), random.normal(size=30)
    assert_agrees(fitting.fit_linear(X, y), exact_fit(with_ones(X), y))


def test_one_distant_point():
    x, y = [1, 2, 3, 4, 1e12], [2, 4, 5, 9, 7]
    assert_agrees(fitting.fit_line(x, y), exact_fit(with_ones(x), y))


@pytest.mark.parametrize("power", [-1000, -600, 600, 1000])
def test_units_change_no_digit(power):
    unit = 2.0**power
    fit = fitting.fit_line(np.array([1, 2, 3, 4]) * unit, np.array([2, 4, 5, 9]) * unit)
    assert (fit.slope, fit.intercept / unit, fit.r2) == (2.2, -0.5, 121 / 130)
    assert (fit.residuals / unit).tolist() == [0.3, 0.1, -1.1, 0.7]


def test_zeros_are_exact():
    line = fitting.fit_line([3, 6, 12], [1, 2, 4])
    assert (line.intercept, line.rss, *line.residuals, *line.standard_errors) == (0,) * 7
    assert fitting.fit_line([1, 4, 7], [1, 2, 3]).predict(-2) == 0
    x = np.arange(3, 12)
    assert fitting.fit_polynomial(3 * x, x**2, 4).coefficients.tolist() == [0, 0, 1 / 9, 0, 0]
    assert fitting.fit_line([1, 2, 3], [0.1, 0.7, 0.1]).r2 == 0


def test_long_tables_lose_nothing():
    """Repeating every row, past a block and past a batch, must leave the answer as it was."""
    random = np.random.default_rng(5)
    x, y = 1e9 + random.uniform(size=11), random.normal(size=11)
    repeats = BATCH // 11 + 1000
    fit = fitting.fit_line(np.tile(x, repeats), np.tile(y, repeats))
    exact = exact_fit(with_ones(x), y)
    assert fit.coefficients.tolist() == exact.coefficients.astype(float).tolist()
    assert digits(fit.residuals[-11:], exact.residuals) >= 15


def test_the_largest_digits_do_not_overflow():
    column = np.full(BATCH + 3, 1 - 2.0**-20 - 2.0**-41 + 2.0**-53)
    with decimal.localcontext(prec=200):
        found = sums_of_products(lambda rows: [Pair(column[rows])], len(column))
        assert found[0, 0] == decimal.Decimal(column[0]) ** 2 * len(column)


def test_a_readers_decimal_settings_change_nothing():
    def answers():
        fit = fitting.fit_polynomial([1, 2, 3, 4, 7], [2, 4, 5, 9, 1], 2)
        return repr(fit), fit.log_likelihood, fit.prediction_interval(3, 0.87), fit.cooks_distance.tolist()

    with decimal.localcontext(prec=2, traps=[decimal.Inexact, decimal.FloatOperation]):
        crude = answers()
    assert crude == answers()


@pytest.mark.skipif(not nist.FOLDER.is_dir(), reason="NIST's sets are not beside the checkout")
@pytest.mark.parametrize("name", nist.NAMES)
def test_nist(name):
    case = nist.load(name)
    fit = getattr(fitting, case.function)(*case.arguments)
    for figure in ("coefficients", "standard_errors", "rse", "r2"):
        assert digits(getattr(fit, figure), getattr(case, figure)) >= 13, figure
