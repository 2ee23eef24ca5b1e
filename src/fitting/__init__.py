"""Lines, curves and boundaries."""

from .errors import FitError
from .least_squares import Fit, fit_line, fit_linear, fit_polynomial

__all__ = ["Fit", "FitError", "fit_line", "fit_linear", "fit_polynomial"]
