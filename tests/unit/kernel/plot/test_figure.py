import math
import re
from fractions import Fraction

import numpy as np
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from fitting import fit_line, fit_polynomial
from tierbook.kernel.plot.axes import padded, round_ticks, ticks_across
from tierbook.plot import Plot

X, Y = [1, 2, 3, 4], [2, 4, 5, 9]


def tens(**options):
    """A plot on which (x, y) is drawn at (100x, 1000 − 100y)."""
    return Plot(x=(0, 10), y=(0, 10), aspect=1, **options)


def soup(plot):
    return BeautifulSoup(plot._repr_html_(), "html.parser")


def paths(plot, layer):
    return soup(plot).select(f".tb-plot__area .tb-plot__{layer}")


def outline(plot, layer):
    return "".join(path["d"] for path in paths(plot, layer))


def numbers(text):
    return [float(number) for number in re.findall(r"-?[\d.]+", text)]


def area(path):
    total = 0
    for shape in path["d"].split("z")[:-1]:
        x, y = np.reshape(numbers(shape), (-1, 2)).T
        total += abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2
    return total / 100**2


@pytest.mark.parametrize("kind", [list, tuple, np.array, iter, lambda values: map(Fraction, values)])
def test_points_from_any_kind_of_column(kind):
    drawn = outline(tens().points(kind(X), kind(Y)), "dot")
    assert re.findall(r"M([\d,]+)", drawn) == ["100,800", "200,600", "300,500", "400,100"]


@pytest.mark.parametrize("aspect", [0.5, 1.4, 3, "equal"])
def test_squares_are_square_with_areas_in_proportion(aspect):
    plot = Plot(x=(0, 6), y=(0, 12), aspect=aspect).squares(X, Y, fit_line(X, Y))
    boxes = np.reshape(numbers(outline(plot, "square")), (4, 5))
    widths, heights = boxes[:, 2] - boxes[:, 0], boxes[:, 3] - boxes[:, 1]
    assert abs(widths) == pytest.approx(abs(heights), abs=0.15)
    assert heights / heights[2] == pytest.approx(np.array([0.3, 0.1, -1.1, 0.7]) / -1.1, abs=0.01)


def test_a_square_stands_clear_of_the_line_unless_the_edge_is_in_the_way():
    assert outline(tens().squares(5, 7, lambda x: x), "square") == "M500.0,300.0H300.0V500.0H500.0z"
    assert outline(tens().squares(1, 3, lambda x: x), "square") == "M100.0,700.0H300.0V900.0H100.0z"


def test_every_way_to_give_a_line():
    level = "M0.0,700.0L1000.0,700.0"
    assert outline(tens().line(y=3), "line") == level
    assert outline(tens().line(lambda x: 3), "line") == level
    assert outline(tens().line(slope=0.5, intercept=1), "line") == "M0.0,900.0L1000.0,400.0"
    assert outline(tens().line(fit_line([0, 2, 4], [1, 2, 3])), "line") == "M0.0,900.0L1000.0,400.0"
    assert outline(tens().line(x=3), "line") == "M300.0,1000.0L300.0,0.0"


def test_a_line_through_timestamps_may_come_before_its_points():
    x = [1.7e9 + step for step in range(4)]
    fit = fit_line(x, Y)
    assert outline(Plot().line(fit).points(x, Y), "line") == outline(Plot().points(x, Y).line(fit), "line")


def test_a_huge_value_keeps_its_direction_and_nan_leaves_a_gap():
    assert outline(tens().curve([5, 1e200], [5, 1e200]), "line") == "M500.0,500.0L1030.0,-30.0"
    gapped = tens().curve([1, 2, 3, 4, 5], [1, 1, math.nan, 1, 1])
    assert outline(gapped, "line") == "M100.0,900.0L200.0,900.0M400.0,900.0L500.0,900.0"


def test_a_function_is_sampled_before_its_loop_moves_on():
    plot = tens()
    for level in (1, 2):
        plot.curve(lambda x: level + math.floor(x / 99))  # noqa: B023
    assert [numbers(path["d"])[1] for path in paths(plot, "line")] == [900, 800]


def test_bands():
    assert area(paths(tens().band(lambda x: x / 2, lambda x: x / 2 + 2), "band")[0]) == pytest.approx(
        20, 1e-3
    )
    assert area(paths(tens().band([1, 1, 1], [2, 2, 2], x=[5, 1, 3]), "band")[0]) == 4
    assert area(paths(tens().band(-math.inf, math.inf), "band")[0]) > 100


def test_regions_have_their_true_areas_and_share_colours_with_their_points():
    plot = tens().regions(lambda x, y: math.hypot(x - 5, y - 5) < 3, names=("Out", "In"))
    plot.points([1, 5], [1, 5], classes=["Out", "In"])
    inside, outside = paths(plot, "region")
    assert (area(inside), area(outside)) == pytest.approx((9 * math.pi, 100 - 9 * math.pi), abs=0.1)
    assert [dot["class"][1] for dot in paths(plot, "dot")] == [inside["class"][1], outside["class"][1]]


def test_a_class_keeps_its_colour_while_another_is_absent():
    plot = tens().regions(lambda x, y: x > -1, names=("Out", "In"))
    assert [path["class"][1] for path in paths(plot, "region")] == ["tb-paint-orange"]


def test_series_differ_by_more_than_colour():
    plot = tens().line(y=1, label="a").line(y=2, label="b").points([1, 1], [1, 1], classes=["a", "b"])
    assert [path["class"][2:] for path in paths(plot, "line")] == [[], ["tb-dash-1"]]
    assert len({path["d"] for path in paths(plot, "dot")}) == 2


def test_words_stay_text():
    words = '"><img src=x>&amp;'
    plot = tens(title=words, x_label=words, y_label=words, alt=words, x_ticks={1: words}, y_ticks={1: words})
    page = soup(plot.points(1, 1, label=words).text(1, 1, words).readout(words, words).note(words))
    assert not page.select("img")
    assert page.get_text().count(words) == 10
    assert page.select_one("[role=img]")["aria-label"] == words


def test_readouts_format_as_prose_does():
    plot = tens().readout("Slope", -0.1 - 0.2).readout("R²", 121 / 130, ".1%", bar=2)
    assert [value.text for value in soup(plot).select("b")] == ["−0.3", "93.1%"]
    assert soup(plot).i["style"] == "--tb-share:46.5%"


@pytest.mark.parametrize(
    ("ends", "labels"),
    [
        ((0, 1), "0.0 0.2 0.4 0.6 0.8 1.0"),
        ((-0.3, 0.3), "−0.2 0.0 0.2"),
        ((2500, 6500), "3000 4000 5000 6000"),
        ((1.7e9, 1.7e9 + 5), "1700000000 1700000001 1700000002 1700000003 1700000004 1700000005"),
    ],
)
def test_ticks(ends, labels):
    assert " ".join(label for _, label in round_ticks(ends, 5)) == labels


@given(st.floats(-1e299, 1e299), st.floats(-1e299, 1e299))
def test_ticks_of_any_range_are_few_and_distinct(a, b):
    labels = [label for _, label in ticks_across(padded((min(a, b), max(a, b))))]
    assert len(set(labels)) == len(labels) <= 11


@given(
    st.lists(st.tuples(st.floats(), st.floats()), max_size=6), st.booleans(), st.sampled_from([1, "equal"])
)
def test_any_numbers_give_finite_markup(pairs, fixed, aspect):
    x, y = [x for x, _ in pairs], [y for _, y in pairs]
    plot = tens() if fixed else Plot(aspect=aspect)
    plot.points(x, y).curve(x, y).band(x, y, x=x).segments(x, y, y, x).bars(x, y).squares(x, y, lambda at: at)
    for u, v in pairs:
        plot.line(slope=u, intercept=v).line(x=u).text(u, v, "a")
    assert not re.search(r"nan|inf", plot._repr_html_())


def test_a_long_curve_stays_light_and_keeps_its_spike():
    y = np.full(100_000, 5.0)
    y[50_001] = 9
    drawn = outline(tens().curve(np.linspace(0, 10, len(y)), y), "line")
    assert len(drawn) < 40_000
    assert ",100.0" in drawn


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: tens().points(X, Y[1:]), "x has 4 and y has 3"),
        (lambda: tens().points(["1"], [1]), "each value of x must be a number, not '1'"),
        (lambda: tens().points(range(10**9), 1), "1,000,000 at most"),
        (lambda: tens().points(X, Y, colour="red"), "colour must be one of blue"),
        (lambda: tens().line(fit_polynomial(X, Y, 2)), "not a straight line"),
        (lambda: tens().line(X), "line takes one of"),
        (lambda: tens().regions(lambda x, y: x), "return a class"),
        (lambda: Plot().curve(math.sin), "needs a range of x"),
        (lambda: Plot(x=(1, 1)), "the lower first"),
    ],
)
def test_misuse_is_explained(draw, message):
    with pytest.raises((TypeError, ValueError), match=message):
        draw()


@given(st.lists(st.floats(-1e9, 1e9), min_size=1), st.none() | st.integers(1, 30))
def test_a_histogram_counts_every_value_as_numpy_does(values, bins):
    [(_, edges, counts, _)] = Plot().histogram(values, bins=bins).series
    assert sum(counts) == len(values)
    assert counts == np.histogram(values, edges)[0].tolist()


def test_a_histograms_bins():
    def drawn(values, plot=None, **options):
        return tuple((plot or Plot()).histogram(values, **options).series[0][1:3])

    assert drawn([1, 2, 2, 4, math.nan]) == ([0.5, 1.5, 2.5, 3.5, 4.5], [1, 2, 0, 1])
    assert drawn([1, 3, 9], bins=[0, 2, 4], density=True) == ([0, 2, 4], [0.25, 0.25])
    assert drawn([0, 1, 5, 50, 100], Plot(x_scale="log"), bins=2) == ([1, 10, 100], [2, 2])
    for bins in (0, 2.5, [3, 1], 10**6):
        with pytest.raises(ValueError, match="bins"):
            drawn([1], bins=bins)


def test_a_log_axis_spaces_powers_evenly_and_leaves_out_what_it_cannot_show():
    plot = Plot(x=(1, 1e4), y=(1e-6, 1e6), x_scale="log", y_scale="log", aspect=1).points(
        [10, 0, -1], [1, 1, 1]
    )
    page = BeautifulSoup(plot.html(), "html.parser")
    assert re.findall(r"M([\d.]+),([\d.]+)", page.select_one(".tb-plot__dot")["d"]) == [("250", "500")]
    across, up = (
        [text.get_text() for text in ticks.select("text")] for ticks in page.select(".tb-plot__ticks")
    )
    assert (across, up[:3]) == (["1", "10", "100", "1000", "10000"], ["10⁻⁶", "10⁻⁴", "0.01"])
    for options in (
        {"x": (0, 1), "x_scale": "log"},
        {"y_scale": "ln"},
        {"y_scale": "log", "aspect": "equal"},
    ):
        with pytest.raises(ValueError, match="log"):
            Plot(**options)


@given(st.lists(st.floats(), max_size=5))
def test_any_numbers_can_be_drawn_on_log_axes(values):
    plot = (
        Plot(x_scale="log", y_scale="log").points(values, values).bars(values, values, width=1).line(slope=1)
    )
    assert "nan" not in plot.histogram(values).html()
