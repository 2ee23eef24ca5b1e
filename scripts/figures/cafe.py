"""The café's four afternoons."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

from course_data import CAFE_TEMPERATURES, Column, cafe
from fitting import fit_line, fit_linear, rss_of_line

LABELS = {"xlabel": "Hours of sun", "ylabel": "Drinks sold (tens)"}


def residuals() -> Figure:
    sun, drinks = cafe()
    fit = fit_line(sun, drinks)
    ends = np.array([0.5, 4.5])
    figure, axes = plt.subplots()
    axes.plot(ends, fit.predict(ends), label="Best line")
    axes.vlines(sun, fit.fitted, drinks, color="C1", linewidth=2.2, label="Residuals")
    axes.scatter(sun, drinks, s=22, color="black", zorder=3)
    axes.scatter(sun.mean(), drinks.mean(), s=70, marker="P", color="C2", zorder=3, label="Means")
    for day, (x, y, miss) in enumerate(zip(sun, drinks, fit.residuals, strict=True), start=1):
        offset = (-8, 7) if miss > 0 else (8, -14)
        axes.annotate(f"Day {day}", (x, y), offset, textcoords="offset points", ha="center")
    axes.set(xticks=sun, ylim=(0, 10.4), **LABELS)
    axes.legend(loc="lower right")
    return figure


def without_day_four() -> Figure:
    sun, drinks = cafe()
    fit = fit_line(sun, drinks)
    ends = np.array([0.5, 4.5])
    figure, axes = plt.subplots()
    axes.plot(ends, fit.predict(ends), label="All four days")
    axes.plot(ends, fit.without(3).predict(ends), linestyle="--", label="Without day four")
    axes.scatter(sun[:3], drinks[:3], color="black", zorder=3)
    axes.scatter(sun[3], drinks[3], facecolor="white", edgecolor="black", zorder=3)
    axes.annotate("Day 4", (sun[3], drinks[3]), (-8, 7), textcoords="offset points", ha="center")
    axes.set(xticks=sun, ylim=(0, 10.4), **LABELS)
    axes.legend(loc="lower right")
    return figure


def plane() -> Figure:
    sun, drinks = cafe()
    fit = fit_linear(np.column_stack([sun, CAFE_TEMPERATURES]), drinks)
    hours, degrees = np.meshgrid(np.linspace(0.5, 4.5, 5), np.linspace(15, 27, 5))
    height = fit.predict(np.column_stack([hours.ravel(), degrees.ravel()])).reshape(hours.shape)
    figure = plt.figure(figsize=(5, 3.9))
    axes: Any = figure.add_axes((0, 0.07, 0.95, 0.98), projection="3d", computed_zorder=False)
    axes.plot_surface(hours, degrees, height, color="C0", alpha=0.15, shade=False)
    axes.plot_wireframe(hours, degrees, height, color="C0", linewidth=0.7)
    for x, degree, y in zip(sun, CAFE_TEMPERATURES, drinks, strict=True):
        axes.plot([x, x], [degree, degree], [0, y], color="black", linewidth=0.9, linestyle=":")
    axes.scatter(sun, CAFE_TEMPERATURES, drinks, color="black", depthshade=False, zorder=5)
    axes.set(xlabel="Hours of sun", ylabel="Temperature (°C)", zlabel="Drinks sold (tens)")
    axes.set(xticks=sun, yticks=[16, 20, 24], zticks=[0, 5, 10], zlim=(0, 10))
    axes.view_init(elev=18, azim=-62)
    return figure


def bowl() -> Figure:
    sun, drinks = cafe()
    fit = fit_line(sun, drinks)
    intercepts, slopes = np.meshgrid(np.linspace(-6, 5, 120), np.linspace(0, 4.4, 120))
    rss = rss_of_line(sun, drinks, intercept=intercepts, slope=slopes)
    figure, axes = plt.subplots(figsize=(5, 3.6))
    rings = axes.contour(intercepts, slopes, rss, [4, 10, 25, 50, 100], colors="C0", linewidths=1)
    axes.clabel(rings)
    axes.scatter(*fit.coefficients, color="C1", zorder=3)
    pointer = {"arrowstyle": "-", "color": "C1", "linewidth": 0.9}
    axes.annotate(
        f"Least RSS: {fit.rss:g}", tuple(fit.coefficients), (1.9, 4), arrowprops=pointer, color="C1"
    )
    axes.set(xlabel=r"Intercept, $\beta_0$", ylabel=r"Slope, $\beta_1$")
    return figure


def projection() -> Figure:
    """A sketch: four dimensions do not fit on a page."""
    origin, ones, hours = np.zeros(2), np.array([3.4, -1.1]), np.array([2.9, 1.5])
    fitted = 1.1 * ones + 1.2 * hours
    observed = fitted + np.array([0, 4])
    figure, axes = plt.subplots(figsize=(5, 3.1))

    def arrow(start: Column, end: Column, colour: str, name: str, place: Column) -> None:
        style = {"arrowstyle": "-|>", "color": colour, "linewidth": 1.6, "shrinkA": 0, "shrinkB": 0}
        axes.annotate("", tuple(end), tuple(start), arrowprops=style)
        axes.text(place[0], place[1], name, color=colour, size=15, ha="center", va="center")

    right = np.array([0.4, 0])
    axes.fill([-1.7, 8.4, 10.6, 0.5], [-2, -2, 2.2, 2.2], color="C0", alpha=0.12, linewidth=0)
    arrow(origin, ones, "C5", r"$\mathbf{1}$", ones + right)
    arrow(origin, hours, "C5", r"$\mathbf{x}$", hours + right)
    arrow(origin, fitted, "C0", r"$\hat{\mathbf{y}}$", fitted + right)
    arrow(origin, observed, "black", r"$\mathbf{y}$", observed + right)
    arrow(fitted, observed, "C1", r"$\mathbf{r}$", (fitted + observed) / 2 + right)
    back, up = -0.06 * fitted, np.array([0, 0.44])
    axes.plot(*(fitted + np.array([back, back + up, up])).T, color="black", linewidth=0.8)
    axes.text(8.2, -1.75, "All the lines", color="C0", ha="right")
    axes.set(aspect="equal", ylim=(-2.1, 5.1))
    axes.set_axis_off()
    return figure
