"""The numbers that the chapter teaches."""

import csv
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import fitting

DATA = Path(__file__).parents[3] / "docs" / "data"


def read(name, *columns, where=lambda row: True):
    with (DATA / f"{name}.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if where(row)]
    return [
        np.array([row[column] for row in rows if all(row[each] != "NA" for each in columns)])
        for column in columns
    ]


def test_cafe():
    fit = fitting.fit_line(*read("cafe", "sun", "drinks"))
    assert (fit.slope, fit.intercept, fit.rss, fit.tss, fit.r2) == (2.2, -0.5, 1.8, 26, 121 / 130)
    assert fit.residuals.tolist() == [0.3, 0.1, -1.1, 0.7]
    assert (fit.predict(4), fit.predict(6)) == (8.3, 12.7)
    assert fit.leverage == approx([0.7, 0.3, 0.3, 0.7], rel=1e-15)
    assert fit.cooks_distance.argmax() == 3
    assert fit.cooks_distance[3] == approx(343 / 162, rel=1e-14)
    assert fit.without(3).coefficients.tolist() == [2 / 3, 1.5]
    assert fitting.fit_perpendicular(fit.x, fit.y).slope == approx(2.337, abs=5e-4)


def test_cafe_by_hand():
    hand = fitting.by_hand(*read("cafe", "sun", "drinks"))
    assert (hand.mean_x, hand.mean_y, hand.sxy, hand.sxx) == (2.5, 5, 11, 5)
    assert hand.slope == hand.slope_from_sums == Fraction(11, 5)
    assert hand.intercept == hand.intercept_from_sums == Fraction(-1, 2)
    assert (hand.r2, hand.cooks_distance[3]) == (Fraction(121, 130), Fraction(343, 162))


def test_heights_by_hand():
    hand = fitting.by_hand(*(column.astype(float) for column in read("heights", "age", "height")))
    assert hand.sums == (50, Fraction("7.93"), 510, Fraction("79.67"))
    assert (hand.slope, hand.intercept) == (Fraction(37, 1000), Fraction("1.216"))
    assert hand.residuals[-1] == 0


@pytest.mark.parametrize(
    ("tau", "expected"),
    [
        (None, [147.4753885, 0.4851784]),
        (0.5, [81.4822474, 0.5601806]),
        (0.1, [110.1415742, 0.4017658]),
        (0.9, [67.3508721, 0.6862995]),
    ],
)
def test_engel(tau, expected):
    x, y = read("engel", "income", "foodexp")
    fit = fitting.fit_quantile(x, y, tau) if tau else fitting.fit_line(x, y)
    assert fit.coefficients == approx(expected, abs=5e-8)


def test_penguins_sex_by_mass():
    mass, sex = read("penguins", "body_mass_g", "sex")
    fit = fitting.fit_logistic(mass, sex == "male")
    assert fit.n == 333
    assert fit.coefficients == approx([-5.1625416, 0.0012398], abs=5e-8)


def bills(without):
    columns = ("bill_length_mm", "bill_depth_mm", "species")
    length, depth, species = read("penguins", *columns, where=lambda row: row["species"] != without)
    return {"length": length, "depth": depth}, species != "Adelie"


def test_penguins_species_by_bill():
    fit = fitting.fit_logistic(*bills(without="Gentoo"))
    assert fit.n == 219
    assert fit.coefficients == approx([-24.094487, 2.200951, -3.978734], abs=5e-7)
    with pytest.raises(fitting.SeparableError):
        fitting.fit_logistic(*bills(without="Chinstrap"))


def test_anscombe():
    fits = [
        fitting.fit_line(*read("anscombe", "x", "y", where=lambda row, name=name: row["set"] == name))
        for name in ("I", "II", "III", "IV")
    ]
    assert {(round(fit.intercept, 2), round(fit.slope, 2), round(fit.r2, 2)) for fit in fits} == {
        (3, 0.5, 0.67)
    }
    assert fits[0].coefficients == approx([3.000091, 0.5000909], abs=1e-7)
    # Without its one distant point, the fourth set has no slope.
    assert np.isnan(fits[3].cooks_distance).tolist() == (fits[3].x == 19).tolist()
