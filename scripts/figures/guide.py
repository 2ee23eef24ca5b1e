"""Figures of the guide."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure


def cooling() -> Figure:
    minutes = np.linspace(0, 45, 46)
    degrees = 20 + 70 * np.exp(-minutes / 15)
    readings = np.random.default_rng(3).normal(degrees, 2)
    figure, axes = plt.subplots()
    axes.scatter(minutes[::3], readings[::3], label="readings")
    axes.plot(minutes, degrees, color="C1", label="model")
    axes.set(xlabel="time $t$ (minutes)", ylabel="temperature $T$ (°C)")
    axes.legend()
    return figure
