import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure
from pendulum import period, timings


def curve() -> Figure:
    lengths, periods = timings()
    smooth = np.linspace(0, 1.2, 200)
    figure, axes = plt.subplots()
    axes.plot(smooth, period(smooth), label="Formula")
    axes.plot(lengths, periods, "o", label="Timings")
    axes.set(xlabel="Length (m)", ylabel="Period (s)")
    axes.legend()
    return figure
