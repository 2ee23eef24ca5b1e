"""Lines, curves and boundaries, fitted to every digit that the data allow.

    >>> from fitting import fit_line
    >>> fit = fit_line([1, 2, 3, 4], [2, 4, 5, 9])
    >>> fit.slope, fit.predict(6)
    (2.2, 12.7)

To read the code, start with hand.py, which is the calculation on paper. Then least_squares.py says
what a fit can tell you, and projection.py how it is found.
"""

from importlib import import_module
from typing import TYPE_CHECKING

# A module is loaded when one of its names is first used, so a reader who fits a line waits for no more.
_NAMES = {
    "conformal": [
        "ConformalBand",
        "conformal_quantile",
        "conformal_rank",
        "conformalised_quantiles",
        "coverage_bounds",
        "split_conformal",
    ],
    "errors": ["DependentColumnsError", "FitError", "SeparableError"],
    "hand": ["HandCalculation", "by_hand"],
    "least_squares": ["Fit", "fit_line", "fit_linear", "fit_polynomial"],
    "logistic": ["LogisticFit", "fit_logistic", "logistic_steps"],
    "model": ["Interval"],
    "other_lines": ["PerpendicularFit", "fit_perpendicular", "rss_of_line"],
    "quantile": ["QuantileFit", "fit_quantile", "pinball_loss"],
    "simulation": ["BiasVariance", "bias_variance", "simulate_coverage", "split_rows"],
    "subgroups": ["Coverage", "coverage_lower_bound", "subgroup_coverage"],
}

if TYPE_CHECKING:
    from .conformal import *  # noqa: F403
    from .errors import *  # noqa: F403
    from .hand import *  # noqa: F403
    from .least_squares import *  # noqa: F403
    from .logistic import *  # noqa: F403
    from .model import *  # noqa: F403
    from .other_lines import *  # noqa: F403
    from .quantile import *  # noqa: F403
    from .simulation import *  # noqa: F403
    from .subgroups import *  # noqa: F403
else:
    __all__ = [name for names in _NAMES.values() for name in names]

    def __getattr__(name: str) -> object:
        for module, names in _NAMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted(__all__)
