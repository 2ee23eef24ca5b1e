import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import stats

import fitting
from fitting.distributions import beta_quantile, t_critical

X, Y = [1, 2, 3, 4], [2, 4, 5, 9]


@pytest.mark.parametrize("intercept", [True, False])
def test_statistics_match_statsmodels(intercept):
    random = np.random.default_rng(0)
    rows, new, y = random.normal(size=(30, 3)), random.normal(size=(5, 3)), random.normal(2, size=30)
    widen = sm.add_constant if intercept else np.asarray
    fit, peer = fitting.fit_linear(rows, y, intercept), sm.OLS(y, widen(rows)).fit()
    assert (fit.r2, fit.log_likelihood, fit.rse**2) == approx((peer.rsquared, peer.llf, peer.scale))
    assert fit.r2 == approx(1 - fit.rss / fit.tss)
    assert fit.cooks_distance == approx(peer.get_influence().cooks_distance[0])
    assert np.transpose(fit.coefficient_intervals(0.9)) == approx(peer.conf_int(0.1))
    forecast = peer.get_prediction(widen(new))
    assert np.transpose(fit.confidence_interval(new)) == approx(forecast.conf_int())
    assert np.transpose(fit.prediction_interval(new)) == approx(forecast.conf_int(obs=True))


@pytest.mark.parametrize("freedom", [1, 2, 7, 233, 10**6])
@pytest.mark.parametrize("level", [0.125, 0.5, 0.95, 1 - 2**-30])
def test_students_t(freedom, level):
    assert t_critical(level, freedom) == approx(stats.t.isf((1 - level) / 2, freedom), rel=1e-12)


@pytest.mark.parametrize(("a", "b"), [(1, 1), (1, 500), (500, 1), (45, 6), (90_000, 10_001)])
@pytest.mark.parametrize("p", [1e-9, 0.05, 0.9])
def test_beta_quantile(p, a, b):
    assert beta_quantile(p, a, b) == approx(stats.beta.ppf(p, a, b), rel=1e-11, abs=0)


def test_leave_one_out_is_refitting():
    fit = fitting.fit_polynomial([*X, 6, 9], [*Y, 8, 3], 2)
    misses = [fit.without(i).mean_squared_error(fit.x[[i]], fit.y[[i]]) for i in range(fit.n)]
    assert fit.loo_error == approx(np.mean(misses))


def test_both_kinds_of_r2_through_the_origin():
    fit = fitting.fit_line(X, [9, 8, 9, 8], intercept=False)
    assert (fit.intercept, len(fit.coefficients)) == (0, 1)
    assert fit.r2 == fit.r2_uncentred == approx(1 - fit.rss / 290)
    assert fit.r2_centred == approx(1 - fit.rss)
    assert fit.r2_centred < 0


def test_constant_y():
    fit = fitting.fit_line(X, [0.1] * 4)
    assert (fit.slope, fit.intercept, fit.r2, fit.rse, fit.log_likelihood) == (0, 0.1, 1, 0, np.inf)
    assert fit.cooks_distance.tolist() == [0] * 4
    assert fitting.fit_line(X, [0.1] * 4, intercept=False).r2_centred == -np.inf


def test_a_curve_through_every_point():
    fit = fitting.fit_polynomial(X, Y, 3)
    assert (fit.fitted.tolist(), fit.rss) == (Y, 0)
    assert np.isnan([fit.rse, fit.loo_error, *fit.standard_errors, *fit.cooks_distance]).all()
    with pytest.raises(fitting.FitError, match="one more point"):
        fit.prediction_interval(2)


def test_extrapolation():
    line = fitting.fit_line(X, Y)
    assert line.is_extrapolation([0, 1, 2.5, 4, 6]).tolist() == [True, False, False, False, True]
    assert line.is_extrapolation(6) is True
    rows = [[1, 1.1], [2, 1.9], [3, 3.2], [4, 3.9], [5, 5]]
    plane = fitting.fit_linear(rows, [*Y, 7])
    assert not plane.is_extrapolation([*rows, [3, 3]]).any()
    assert plane.is_extrapolation([1.5, 4.5])  # Each input is in range, but not the two together.


def test_a_fit_cannot_change():
    x = np.array(X, dtype=float)
    fit = fitting.fit_line(x, Y)
    x[0] = 100
    assert fit.residuals[0] == 0.3
    for name in ("slope", "coefficients", "residuals", "y"):
        with pytest.raises(AttributeError):
            setattr(fit, name, 1)
    for name in ("coefficients", "standard_errors", "residuals", "fitted", "leverage", "x", "y"):
        with pytest.raises(ValueError, match="read-only"):
            getattr(fit, name)[0] = 1


def test_only_a_line_has_a_slope():
    assert fitting.fit_polynomial(X, Y, 1).slope == 2.2
    assert not hasattr(fitting.fit_polynomial(X, Y, 2), "slope")


def test_summaries():
    assert str(fitting.fit_line(X, Y)).splitlines() == [
        "Least-squares fit, n = 4",
        "              coefficient  standard error",
        "intercept            -0.5          1.1619",
        "x                     2.2        0.424264",
        "RSS 1.8, R² 0.930769, residual standard error 0.948683",
    ]
    assert str(fitting.by_hand(X, Y)).splitlines()[-2:] == [
        "Σ  10  20  30  61",
        "slope 11/5, intercept -1/2, R² 121/130",
    ]


def test_the_rss_of_any_line():
    assert fitting.rss_of_line(X, Y, intercept=0, slope=2) == 2
    bowl = fitting.rss_of_line(X, Y, intercept=[[-0.5], [0]], slope=[2, 2.2])
    assert bowl == approx(np.array([[3, 1.8], [2, 2.8]]))


@pytest.mark.parametrize("steepness", [-30, 0.01, 1])
def test_the_perpendicular_fit_is_the_principal_axis(steepness):
    x, noise = np.random.default_rng(0).normal(5, size=(2, 40))
    y = steepness * x + noise / 3
    fit = fitting.fit_perpendicular(x, y)
    variances, axes = np.linalg.eigh(np.cov(x, y))
    assert fit.slope == approx(axes[1, 1] / axes[0, 1])
    assert fit.predict(x.mean()) == approx(y.mean())
    assert np.sum(fit.distances**2) == approx(variances[0] * 39)
    assert fit.predict(fit.feet[:, 0]) == approx(fit.feet[:, 1])
    assert np.hypot(*(fit.feet.T - [x, y])) == approx(abs(fit.distances))


def test_the_school_formula_loses_its_digits_on_timestamps():
    hand = fitting.by_hand(np.array(X, dtype=np.int32) + 1_700_000_000, Y)
    assert hand.slope_from_sums == Fraction(11, 5)
    assert hand.slope_in_floats != approx(2.2, rel=0.1)
    assert fitting.by_hand(X, Y).slope_in_floats == 2.2


def test_a_line_loads_little():
    code = (
        "import sys, numpy; old = {*sys.modules}; from fitting import fit_line; print(*{*sys.modules} - old)"
    )
    source = Path(fitting.__file__).parents[1]
    loaded = set(subprocess.check_output([sys.executable, "-c", code], cwd=source, text=True).split())
    assert "fitting.projection" in loaded
    assert not loaded & {"fitting.quantile", "fitting.logistic", "fractions", "numpy.random", "numpy.ma"}


def test_every_public_name_loads():
    assert [getattr(fitting, name).__name__ for name in fitting.__all__] == fitting.__all__
