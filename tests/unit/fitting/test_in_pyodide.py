"""The browser's Python has 32-bit integers and its own linear algebra, and must give the same answers."""

import numpy as np
import pytest
from pytest import approx
from support import nist
from support.exact_fits import digits, exact_fit, powers
from support.fitting_in_pyodide import evaluate

SETUP = """
import numpy as np
from fitting import *

k = np.arange(40)
times, y = 1_700_000_000 + 3 * k, (k * k * 37 % 101) / 7
long = np.arange(20_000)
curve, line = fit_polynomial(times, y, 6), fit_line(long * 100_000, long * 7919 % 1009 / 3)
plane = fit_linear(np.c_[k / 3, k / 3 + k % 5 * 1e-11], y)

def refusal(call):
    try:
        call()
    except FitError as error:
        return type(error).__name__
"""
IDENTICAL = {
    "curve": "[curve.coefficients, curve.standard_errors]",
    "residuals": "curve.residuals",
    "line": "[*line.coefficients, *line.standard_errors, line.r2]",
    "plane": "[plane.coefficients, plane.standard_errors]",
    "hand": "[str(by_hand(times, y).slope), str(by_hand(times, y).slope_in_floats)]",
    "quantile": "fit_quantile(times, y, 0.9).coefficients",
    "tied quantiles": "[fit_quantile(k % 4, k * k % 7, tau).coefficients for tau in (0.2, 0.5, 0.7)]",
    "perpendicular": "fit_perpendicular(times, y).coefficients",
    "split": "split_rows(40, 10, seed=3)[0]",
    "coverage": "simulate_coverage(k, y, 10, 12, method='quantiles', repeats=5)",
    "bound": "coverage_lower_bound(45, 50)",
    "separable": "refusal(lambda: fit_logistic([1, 2, 2, 3], [0, 0, 1, 1]))",
}
CLOSE = {
    "influence": "[curve.leverage, curve.cooks_distance]",
    "interval": "curve.prediction_interval(times[:3] + 1)",
    "logistic": "fit_logistic(times, y + k / 4 > 11).coefficients",
    "simulation": "bias_variance(np.sin, k / 8, 3, 0.5).variance",
}
NIST = {name: nist.load(name) for name in nist.NAMES} if nist.FOLDER.is_dir() else {}


@pytest.fixture(scope="module")
def browser():
    certified = {name: f"{case.function}{case.arguments}.coefficients" for name, case in NIST.items()}
    return evaluate(SETUP, IDENTICAL | CLOSE | certified | {"integer bits": "8 * k.itemsize"})


@pytest.fixture(scope="module")
def here():
    exec(SETUP, namespace := {})
    return namespace


def test_every_kind_of_fit_agrees_with_the_build(browser, here):
    assert browser["integer bits"] == 32
    for name, code in IDENTICAL.items():
        assert browser[name] == np.asarray(eval(code, here)).tolist(), name
    for name, code in CLOSE.items():
        assert np.asarray(browser[name]) == approx(np.asarray(eval(code, here)), rel=1e-13, abs=0), name


def test_timestamps_keep_their_digits(browser, here):
    exact = exact_fit(powers(here["times"], 6), here["y"])
    assert digits(browser["curve"], [exact.coefficients, exact.standard_errors]) >= 15


@pytest.mark.skipif(not NIST, reason="NIST's sets are not beside the checkout")
def test_nist(browser):
    for name, case in NIST.items():
        assert digits(browser[name], case.coefficients) >= 13, name
