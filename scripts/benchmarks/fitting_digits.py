"""Correct digits in the worst coefficient of each NIST set, beside NumPy and statsmodels.

Run: python scripts/benchmarks/fitting_digits.py
"""

import sys
import warnings
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
import statsmodels.api as sm

import fitting

METHODS: dict[str, Callable[[Any], Any]] = {
    "fitting": lambda case: getattr(fitting, case.function)(*case.arguments).coefficients,
    "numpy.linalg.lstsq": lambda case: np.linalg.lstsq(case.columns, case.y)[0],
    "numpy.polyfit": lambda case: (
        np.polyfit(*case.arguments)[::-1] if case.function == "fit_polynomial" else None
    ),
    "statsmodels": lambda case: sm.OLS(case.y, case.columns).fit().params,
    "statsmodels, QR": lambda case: sm.OLS(case.y, case.columns).fit(method="qr").params,
}


def main() -> None:
    # The tests' own reader and measure, so that the two cannot disagree.
    sys.path.append(str(Path(__file__).parents[2] / "tests"))
    nist, digits = import_module("support.nist"), import_module("support.exact_fits").digits
    if not nist.FOLDER.is_dir():
        sys.exit(f"NIST's linear regression sets (Norris.dat and the rest) are not in {nist.FOLDER}.")
    warnings.simplefilter("ignore")
    print("| Set | " + " | ".join(METHODS) + " |\n" + "|---" * (len(METHODS) + 1) + "|")
    for name in nist.NAMES:
        case = nist.load(name)
        answers = [method(case) for method in METHODS.values()]
        # NIST certifies 15 digits.
        cells = [
            "" if each is None else f"{min(15, max(0, digits(each, case.coefficients))):.1f}"
            for each in answers
        ]
        print(f"| {name} | " + " | ".join(cells) + " |")


if __name__ == "__main__":
    main()
