"""Anscombe's quartet."""

import matplotlib.pyplot as plt
import numpy as np

from course_data import anscombe
from fitting import fit_line

ends = np.array([3, 20])
figure, panels = plt.subplots(2, 2, sharex=True, sharey=True, figsize=(5, 4.2))
for axes, (name, (x, y)) in zip(panels.flat, anscombe().items(), strict=True):
    axes.plot(ends, fit_line(x, y).predict(ends))
    axes.scatter(x, y, s=16, color="black", zorder=3)
    axes.set(title=f"Set {name}", xlabel="$x$", ylabel="$y$", xticks=[5, 10, 15, 20], yticks=[4, 8, 12])
    axes.label_outer()
