"""Engel's food budgets, and bands round them."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from course_data import RICHER_FROM, engel, engel_piles
from fitting import conformalised_quantiles, fit_line, fit_quantile, simulate_coverage, split_conformal


def households() -> Figure:
    income, food = engel()
    ends = np.array([income.min(), income.max()])
    figure, axes = plt.subplots()
    axes.scatter(income, food, s=9, color="black", alpha=0.55, linewidth=0)
    axes.plot(ends, fit_line(income, food).predict(ends))
    axes.set(xlabel="Income (francs)", ylabel="Food (francs)", xlim=(0, None), ylim=(0, None))
    return figure


def two_bands() -> Figure:
    train, calibration, (x, y) = engel_piles()
    low, high = fit_quantile(*train, tau=0.05), fit_quantile(*train, tau=0.95)
    bands = {
        "Constant": split_conformal(fit_line(*train), *calibration),
        "Flared": conformalised_quantiles(low, high, *calibration),
    }
    ends = np.array([x.min() - 50, x.max() + 50])
    figure, panels = plt.subplots(2, sharex=True, sharey=True, figsize=(5, 5.2))
    for axes, (name, band) in zip(panels, bands.items(), strict=True):
        inside = band.covers(x, y)
        axes.fill_between(ends, *band.interval(ends), color="C0", alpha=0.2, linewidth=0)
        axes.scatter(x[inside], y[inside], s=8, color="black", alpha=0.6, linewidth=0)
        axes.scatter(x[~inside], y[~inside], s=24, color="C1", marker="x", linewidth=1.4)
        axes.axvline(RICHER_FROM, color="C5", linestyle=":", linewidth=1)
        axes.text(0.98, 0.06, name, transform=axes.transAxes, ha="right")
        axes.set(ylabel="Food (francs)")
    panels[1].set(xlabel="Income (francs)")
    return figure


def coverage() -> Figure:
    train, calibration, test = (len(pile.x) for pile in engel_piles())
    rates = simulate_coverage(*engel(), train, calibration, alpha=0.1, repeats=2000)
    values, counts = np.unique(rates, return_counts=True)
    figure, axes = plt.subplots()
    axes.bar(values, counts, width=0.85 / test)
    axes.axvline(0.9, color="C1", linestyle="--", label="The promise")
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set(xlabel="Share of the test pile covered", ylabel="Deals")
    axes.legend(loc="upper left")
    return figure
