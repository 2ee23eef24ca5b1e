"""The plots that a cell has shown: ours, and matplotlib's where the code imported it."""

import io
import sys
from binascii import b2a_base64
from typing import Any

MOST_PLOTS = 20

_shown: list[dict[str, str]] = []
_figures: list[Any] = []  # matplotlib figures given as a last value; pyplot may not know of them


def show(html: str) -> None:
    if len(_shown) >= MOST_PLOTS:
        raise ValueError(f"one run can show {MOST_PLOTS} plots at most")
    _shown.append({"html": html})


def show_if_plot(value: object) -> bool:
    """Show a cell's last value if it is a plot. True means that it should not be printed as well."""
    if _is(value, "tierbook.runner.plot.figure", "Plot"):
        html = value._repr_html_()  # type: ignore[attr-defined]
        if {"html": html} not in _shown:
            show(html)
        return True
    # `plt.plot(…)` gives a list of lines.
    artist: Any = value[0] if isinstance(value, list) and value else value
    if _is(artist, "matplotlib.artist", "Artist") and artist.figure is not None:
        _figures.append(artist.figure.figure)
        return True
    return False


def collect() -> list[dict[str, str]]:
    """Give, and forget, the plots shown since the last call."""
    shown, figures = _shown[:], _figures[:]
    _shown.clear()
    _figures.clear()
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        figures = [pyplot.figure(number) for number in pyplot.get_fignums()] + figures
        pyplot.close("all")
    return shown + [{"html": _picture(figure)} for figure in list(dict.fromkeys(figures))[:MOST_PLOTS]]


def _is(value: object, module: str, name: str) -> bool:
    """`isinstance`, without making every cell import a plotting library."""
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], name))


def _picture(figure: Any) -> str:
    """A bitmap: its size doesn't grow with the data, and nothing in it can run.

    The build's workers put their own themed drawing in this function's place.
    """
    from html import escape

    png = io.BytesIO()
    figure.savefig(png, format="png", dpi=144, facecolor="white", metadata={"Software": None})
    labels = [figure.get_suptitle()]
    labels += [
        text for axes in figure.axes for text in (axes.get_title(), axes.get_ylabel(), axes.get_xlabel())
    ]
    alt = escape(", ".join(filter(None, labels)) or "matplotlib")
    width, height = (round(inches * 96) for inches in figure.get_size_inches())
    source = "data:image/png;base64," + b2a_base64(png.getvalue(), newline=False).decode()
    return f'<img class="tb-plot-picture" src="{source}" alt="{alt}" width="{width}" height="{height}">'
