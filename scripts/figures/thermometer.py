"""Polynomials fitted to a simulated day's temperatures."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure
from numpy.polynomial.chebyshev import chebvander

from course_data import THERMOMETER_ERROR, thermometer, true_temperature
from fitting import bias_variance, fit_polynomial

DEGREES = (1, 4, 9)
HOURS = np.linspace(3, 21, 73)


def three_degrees() -> Figure:
    (hour, temperature), _ = thermometer()
    figure, panels = plt.subplots(3, sharex=True, sharey=True, figsize=(5, 5))
    smooth = np.linspace(3, 21, 181)
    for axes, degree in zip(panels, DEGREES, strict=True):
        axes.plot(smooth, fit_polynomial(hour, temperature, degree).predict(smooth))
        axes.scatter(hour, temperature, s=18, color="black", zorder=3)
        axes.text(0.98, 0.08, f"Degree {degree}", transform=axes.transAxes, ha="right")
    panels[1].set(ylabel="Temperature (°C)")
    panels[2].set(xlabel="Hour", xticks=hour)
    return figure


def many_samples() -> Figure:
    (hour, _), _ = thermometer()
    figure, panels = plt.subplots(3, sharex=True, sharey=True, figsize=(5, 5))
    for axes, degree in zip(panels, DEGREES, strict=True):
        trial = bias_variance(true_temperature, hour, degree, THERMOMETER_ERROR, repeats=20, at=HOURS)
        axes.plot(HOURS, trial.curves.T, color="C0", linewidth=0.6, alpha=0.55)
        axes.plot(HOURS, trial.truth, color="black", linestyle="--", linewidth=1.4)
        axes.text(0.5, 0.06, f"Degree {degree}", transform=axes.transAxes, ha="center")
    panels[1].set(ylabel="Temperature (°C)", ylim=(0, 32), yticks=[10, 20, 30])
    panels[2].set(xlabel="Hour", xticks=hour)
    return figure


def trade_off() -> Figure:
    (hour, _), _ = thermometer()
    degrees = range(1, len(hour))
    trials = [bias_variance(true_temperature, hour, m, THERMOMETER_ERROR, 2000, at=HOURS) for m in degrees]
    errors = [trial.expected_error for trial in trials]
    assert degrees[np.argmin(errors)] == DEGREES[1], "the text has the bottom of the U at the middle degree"
    figure, axes = plt.subplots()
    axes.plot(degrees, errors, "o-", color="black", label="Expected error")
    axes.plot(degrees, [trial.bias_squared for trial in trials], "s--", markersize=4, label="Bias²")
    axes.plot(degrees, [trial.variance for trial in trials], "^-.", markersize=4, label="Variance")
    axes.axhline(THERMOMETER_ERROR**2, color="C5", linestyle=":", label="Noise")
    axes.set(xlabel="Degree", ylabel="Mean squared error", xticks=degrees)
    axes.legend(loc="upper center")
    return figure


def second_descent() -> Figure:
    (hour, _), _ = thermometer()
    degrees, errors = range(1, 31), []
    for degree in degrees:
        # Shrinking a column makes its coefficient dearer. The pseudo-inverse picks the cheapest fit.
        old, new = (chebvander((x - 12) / 9, degree) / np.arange(1, degree + 2) for x in (hour, HOURS))
        weights = new @ np.linalg.pinv(old)
        bias = weights @ true_temperature(hour) - true_temperature(HOURS)
        errors.append(np.mean(bias**2 + THERMOMETER_ERROR**2 * (1 + np.sum(weights**2, axis=1))))
    peak = len(hour) - 2
    assert min(errors[:peak]) < min(errors[peak:]) < errors[peak] / 3, "it falls again, but not as low"
    figure, axes = plt.subplots()
    axes.plot(degrees, errors, "o-", markersize=3.5)
    axes.axvspan(degrees[peak], degrees[-1] + 1, color="C5", alpha=0.1, linewidth=0)
    axes.text(21, 7.4, "Meets every point", ha="center")
    axes.set(xlabel="Degree", ylabel="Expected squared error", xlim=(0, 31), ylim=(0, 8.8))
    return figure
