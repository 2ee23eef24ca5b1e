"""Residuals, and the ways to measure them."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

from course_data import cafe, heights
from fitting import fit_line, fit_perpendicular


def line() -> Figure:
    age, height = heights()
    fit = fit_line(age, height)
    ends = np.array([7.6, 12.4])
    figure, (top, bottom) = plt.subplots(2, sharex=True, figsize=(5, 4.2), height_ratios=[2, 1])
    top.plot(ends, fit.predict(ends))
    top.scatter(age, height, color="black", zorder=3)
    top.set(ylabel="Height (m)")
    bottom.plot(ends, [0, 0])
    bottom.vlines(age, 0, 100 * fit.residuals, color="C1", linewidth=2.2)
    bottom.scatter(age, 100 * fit.residuals, color="black", zorder=3)
    bottom.set(xlabel="Age (years)", ylabel="Residual (cm)", ylim=(-0.55, 0.55), xticks=age)
    figure.align_ylabels()
    return figure


def two_distances() -> Figure:
    sun, drinks = cafe()
    vertical, perpendicular = fit_line(sun, drinks), fit_perpendicular(sun, drinks)
    ends = np.array([0.7, 4.3])
    figure, panels = plt.subplots(1, 2, sharey=True, figsize=(5, 4))
    feet = np.column_stack([sun, vertical.fitted]), perpendicular.feet
    names = "Vertical", "Perpendicular"
    for axes, fit, foot, name in zip(panels, (vertical, perpendicular), feet, names, strict=True):
        axes.plot(ends, fit.predict(ends))
        axes.plot([sun, foot[:, 0]], [drinks, foot[:, 1]], color="C1", linewidth=2.2)
        axes.scatter(sun, drinks, s=14, color="black", zorder=3)
        axes.set(title=name, xlabel="Hours of sun", aspect="equal", xlim=(0, 5), xticks=sun)
    panels[0].set(ylabel="Drinks sold (tens)")
    return figure
