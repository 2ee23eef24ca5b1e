"""Least squares in exact fractions: the oracle that `fitting` is measured against."""

import math
from fractions import Fraction
from types import SimpleNamespace

import numpy as np


def fractions(values):
    return np.frompyfunc(Fraction, 1, 1)(np.asarray(values, dtype=float).astype(object))


def with_ones(X):
    return fractions(np.column_stack([np.ones(len(X)), X]))


def powers(x, degree):
    return np.array([[value**power for power in range(degree + 1)] for value in fractions(x)])


def inverse(matrix):
    """By Gauss–Jordan elimination. None if there is no inverse."""
    size = len(matrix)
    rows = np.hstack([matrix, fractions(np.eye(size))])
    for k in range(size):
        pivot = next((i for i in range(k, size) if rows[i, k]), None)
        if pivot is None:
            return None
        rows[[k, pivot]] = rows[[pivot, k]]
        rows[k] /= rows[k, k]
        for i in set(range(size)) - {k}:
            rows[i] -= rows[i, k] * rows[k]
    return rows[:, size:]


def exact_fit(columns, y):
    y = fractions(y)
    spread = inverse(columns.T @ columns)
    coefficients = spread @ (columns.T @ y)
    residuals = y - columns @ coefficients
    leverage = ((columns @ spread) * columns).sum(axis=1)
    variance = residuals @ residuals / (len(y) - len(coefficients))
    return SimpleNamespace(
        coefficients=coefficients,
        standard_errors=[math.sqrt(variance * each) for each in spread.diagonal()],
        residuals=residuals,
        fitted=y - residuals,
        rss=residuals @ residuals,
        leverage=leverage,
        loo_residuals=residuals / (1 - leverage),
    )


def digits(found, expected):
    """The correct digits of the worst entry, up to 16. Against 0, the error is absolute."""
    found, expected = np.asarray(found, dtype=float), np.asarray(expected, dtype=float)
    errors = np.abs(found - expected) / np.where(expected == 0, 1, np.abs(expected))
    return float(-np.log10(np.maximum(errors.max(), 1e-16)))
