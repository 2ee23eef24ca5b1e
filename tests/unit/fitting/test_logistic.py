from decimal import Decimal, localcontext

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy.optimize import linprog
from support.exact_fits import digits

from fitting import SeparableError, fit_logistic, logistic_steps


def sample(width, n=200, steepness=1):
    random = np.random.default_rng(0)
    X = random.normal(size=(n, width))
    return X, steepness * X.sum(axis=1) + random.logistic(size=n) > 0.5


@pytest.mark.parametrize("steepness", [1, 20])
def test_matches_statsmodels(steepness):
    X, y = sample(3, 500, steepness)
    fit, peer = fit_logistic(X, y), sm.Logit(y, sm.add_constant(X)).fit(disp=False)
    assert fit.coefficients == approx(peer.params, rel=1e-10)
    assert fit.standard_errors == approx(peer.bse, rel=1e-8)
    assert fit.log_likelihood == approx(peer.llf, rel=1e-12)
    assert fit.fitted == approx(peer.predict())
    assert fit.accuracy == np.mean(fit.classify(X) == y) == np.mean((peer.predict() >= 0.5) == y)


@pytest.mark.parametrize(
    "x", [1.7e9 + np.arange(8), [1, 2, 3, 4, 5, 6, 7, 1e12], [-3, -2, 1e-9, -1e-9, 2e-9, 3e-9, 1, 2]]
)
def test_awkward_inputs_keep_their_digits(x):
    y = [0, 0, 0, 1, 0, 1, 1, 1]
    fit = fit_logistic(x, y)
    with localcontext(prec=80):  # Polish the answer by Newton's method, and see how far it moves.
        a, b = map(Decimal, fit.coefficients)
        exact = np.array([Decimal(float(value)) for value in x])
        for _ in range(5):
            p = np.array([1 / (1 + min(-a - b * value, Decimal(1000)).exp()) for value in exact])
            h0, h1, h2 = (sum(p * (1 - p) * each) for each in (1, exact, exact * exact))
            g0, g1, determinant = sum(y - p), (y - p) @ exact, h0 * h2 - h1 * h1
            a, b = a + (h2 * g0 - h1 * g1) / determinant, b + (h0 * g1 - h1 * g0) / determinant
        for found, expected, error in zip(fit.coefficients, (a, b), fit.standard_errors, strict=True):
            assert found == approx(float(expected), rel=1e-13, abs=1e-14 * error)
        assert digits(fit.standard_errors, [(h2 / determinant).sqrt(), (h0 / determinant).sqrt()]) >= 13


def test_the_boundary_has_the_threshold_probability():
    cut, line, plane = (fit_logistic(*sample(width)) for width in (1, 2, 3))
    assert cut.predict(cut.boundary()) == approx(0.5)
    assert line.predict(np.c_[[-1, 2], line.boundary([-1, 2], threshold=0.9)]) == approx([0.9, 0.9])
    assert plane.log_odds([1, 2, plane.boundary([1, 2])]) == approx(0, abs=1e-12)


@pytest.mark.parametrize("width", [1, 2, 4])
@pytest.mark.parametrize("shift", [0, 1.7e9])
def test_separable_exactly_when_linear_programming_says_so(width, shift):
    """Small whole numbers often put points of both classes right on the boundary."""
    random, verdicts = np.random.default_rng(width), set()
    for _ in range(40):
        X = random.integers(-2, 3, (8 + 3 * width, width))
        y = X.sum(axis=1) + random.normal(size=len(X)) > 0
        signed = np.c_[np.ones(len(X)), X] * (2 * y - 1)[:, None]
        best = linprog(-signed.sum(axis=0), A_ub=-signed, b_ub=np.zeros(len(X)), bounds=(-1, 1))
        verdicts.add(separable := best.fun < -1e-7)
        if separable:
            with pytest.raises(SeparableError, match="classes are separable"):
                fit_logistic(X + shift, y)
        else:
            assert fit_logistic(X + shift, y).fitted.sum() == approx(y.sum())
    assert verdicts == {True, False}


def test_coefficients_grow_without_end_on_separable_classes():
    slopes = [fit.slope for fit in logistic_steps([1, 2, 3, 4], [0, 0, 1, 1], 25)]
    assert np.diff(slopes).min() > 0.5
