"""The café's four afternoons."""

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
    axes = figure.add_axes((0, 0.07, 0.95, 0.98), projection="3d", computed_zorder=False)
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
    rings = axes.contour(intercepts, slopes, rss, [3, 8, 20, 50, 100], colors="C0", linewidths=1)
    axes.clabel(rings)
    axes.scatter(*fit.coefficients, color="C1", zorder=3, label=f"Least RSS: {fit.rss:g}")
    axes.set(xlabel=r"Intercept, $\beta_0$", ylabel=r"Slope, $\beta_1$")
    axes.legend(loc="upper right")
    return figure


def projection() -> Figure:
    """The three vectors span three dimensions, so they can be drawn: along 1, across to x, and up."""
    sun, drinks = cafe()
    fit = fit_line(sun, drinks)
    along = np.ones(fit.n) / np.sqrt(fit.n)
    across = (sun - sun.mean()) / np.linalg.norm(sun - sun.mean())
    up = fit.residuals / np.linalg.norm(fit.residuals)
    # Where one unit in each direction lands on the page. Up is stretched, to show the residual.
    view = np.outer(along, [1, -0.1]) + np.outer(across, [0.35, 0.5]) + np.outer(up, [0, 3])
    figure, axes = plt.subplots(figsize=(5, 2.9))

    def arrow(start: Column, end: Column, colour: str, name: str, offset: tuple[int, int]) -> None:
        style = {"arrowstyle": "-|>", "color": colour, "linewidth": 1.6, "shrinkA": 0, "shrinkB": 0}
        axes.annotate("", tuple(end @ view), tuple(start @ view), arrowprops=style)
        axes.annotate(name, tuple(end @ view), offset, textcoords="offset points", color=colour, size=14)

    floor = np.array([a * along + b * across for a, b in [(-1, -2), (12, -2), (12, 7.5), (-1, 7.5)]])
    axes.fill(*(floor @ view).T, color="C0", alpha=0.12, linewidth=0)
    origin = np.zeros(fit.n)
    arrow(origin, fit.fitted, "C0", r"$\hat{\mathbf{y}}$", (5, -10))
    arrow(origin, np.ones(fit.n), "C5", r"$\mathbf{1}$", (3, -8))
    arrow(origin, sun, "C5", r"$\mathbf{x}$", (-4, -15))
    arrow(origin, drinks, "black", r"$\mathbf{y}$", (-10, 7))
    arrow(fit.fitted, drinks, "C1", r"$\mathbf{r}$", (7, -40))
    back, rise = -0.05 * fit.fitted, 0.14 * fit.residuals
    axes.plot(*((fit.fitted + np.array([back, back + rise, rise])) @ view).T, color="black", linewidth=0.8)
    axes.text(5.2, -1.1, "Every line's predictions", color="C0", rotation=-5.7)
    axes.set(aspect="equal", ylim=(-2.4, 6.4))
    axes.set_axis_off()
    return figure
