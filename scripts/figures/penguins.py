"""Boundaries between the Palmer penguins."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from course_data import penguins
from fitting import fit_line, fit_logistic


def sex_by_mass() -> Figure:
    birds = penguins()
    birds = birds.rows(birds.sex != "NA")
    kilograms, male = birds.mass / 1000, birds.sex == "male"
    masses = np.linspace(1, 7.5, 100)
    figure, axes = plt.subplots()
    axes.hlines([0, 1], 1, 7.5, color="C5", linewidth=0.5)
    axes.scatter(kilograms, male, marker="|", color="black", alpha=0.35, linewidth=1)
    axes.plot(masses, fit_logistic(kilograms, male).predict(masses), label="Logistic curve")
    axes.plot(masses, fit_line(kilograms, male.astype(float)).predict(masses), "--", label="Straight line")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set(xlabel="Mass (kg)", ylabel="Chance of a male", xlim=(1, 7.5), yticks=[0, 0.5, 1])
    axes.legend(loc="lower right", bbox_to_anchor=(1, -0.02))
    return figure


def two_pairs() -> Figure:
    birds = penguins()
    lengths = np.array([31, 60])
    figure, (top, bottom) = plt.subplots(2, sharex=True, sharey=True, figsize=(5, 5.6))
    adelie = birds.rows(birds.species == "Adelie")
    for axes, name, colour, marker in ((top, "Chinstrap", "C1", "s"), (bottom, "Gentoo", "C2", "^")):
        other = birds.rows(birds.species == name)
        axes.scatter(adelie.length, adelie.depth, s=10, color="C0", linewidth=0)
        axes.scatter(other.length, other.depth, s=12, color=colour, marker=marker, linewidth=0)
        axes.text(31.6, 21.7, "Adélie", color="C0")
        axes.text(59.8, 13, name, color=colour, ha="right")
        axes.set(ylabel="Bill depth (mm)", xlim=lengths, ylim=(12.5, 22.5))
    bottom.set(xlabel="Bill length (mm)")

    pair = birds.rows(birds.species != "Gentoo")
    boundary = fit_logistic(pair.bills, pair.species == "Chinstrap").boundary(lengths)
    top.plot(lengths, boundary, color="black", linewidth=1.2)

    gentoo = birds.rows(birds.species == "Gentoo")
    for slope in (0.3, 0.4, 0.5):
        floor, ceiling = max(gentoo.depth - slope * gentoo.length), min(adelie.depth - slope * adelie.length)
        assert floor < ceiling, "a line of this slope splits the two species"
        bottom.plot(lengths, (floor + ceiling) / 2 + slope * lengths, color="black", linewidth=0.8)
    return figure
