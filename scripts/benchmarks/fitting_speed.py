"""`fitting` beside NumPy and statsmodels, on the same data in one run.

Run: python scripts/benchmarks/fitting_speed.py
"""

import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from math import inf
from pathlib import Path
from typing import Any

import numpy as np
import statsmodels.api as sm

import fitting

ROOT = Path(__file__).parents[2]
Call = Callable[[], object]


def table(rows: int, width: int) -> tuple[Any, Any]:
    """Inputs, and an outcome whose noise grows with the first of them."""
    random = np.random.default_rng(0)
    X = random.uniform(0, 10, (rows, width))
    return X, X.sum(axis=1) + X[:, 0] * random.normal(size=rows)


def best_times(*calls: Call) -> list[float]:
    """Each call's best time, in milliseconds. They take turns, so a busy moment slows all alike."""
    best, rounds, until = [inf] * len(calls), 0, time.perf_counter() + 0.5
    while rounds < 3 or time.perf_counter() < until:
        rounds += 1
        for index, call in enumerate(calls):
            start = time.perf_counter()
            call()
            best[index] = min(best[index], 1000 * (time.perf_counter() - start))
    return best


def read(fit: Call, *names: str) -> Call:
    """Both libraries put off work until a figure is asked for, so ask."""

    def call() -> object:
        result = fit()
        return [getattr(result, name) for name in names]

    return call


def peer_fit(model: Any, X: Any, y: Any, **options: Any) -> Call:
    columns = sm.add_constant(X)
    return lambda: model(y, columns).fit(**options)


def races() -> Iterator[tuple[str, Call, str, Call]]:
    X, y = table(1_000_000, 1)
    x = X[:, 0]
    line, polyfit = partial(fitting.fit_line, x, y), partial(np.polyfit, x, y, 1)
    yield "Line, 1,000,000 points", read(line, "coefficients", "standard_errors", "r2"), "polyfit", polyfit
    yield "The same, with every residual", read(line, "coefficients", "residuals"), "polyfit", polyfit
    curve = read(partial(fitting.fit_polynomial, x, y, 5), "coefficients")
    yield "Degree 5, 1,000,000 points", curve, "polyfit", partial(np.polyfit, x, y, 5)
    small = read(partial(fitting.fit_line, x[:20], y[:20]), "coefficients", "residuals", "r2")
    yield "Line, 20 points", small, "OLS", read(peer_fit(sm.OLS, x[:20], y[:20]), "resid", "rsquared")

    for rows, width in ((100_000, 20), (10_000, 100)):
        X, y = table(rows, width)
        ours = read(partial(fitting.fit_linear, X, y), "coefficients", "standard_errors", "residuals")
        yield f"{rows:,} rows of {width} inputs", ours, "OLS", read(peer_fit(sm.OLS, X, y), "bse", "resid")

    engel = np.loadtxt(ROOT / "docs/data/engel.csv", delimiter=",", skiprows=1, unpack=True)
    for name, (X, y), taus in (
        ("Engel", engel, (0.1, 0.5, 0.9)),
        ("10,000 rows", table(10_000, 1), (0.1, 0.5, 0.9)),
        ("10,000 rows of 20 inputs", table(10_000, 20), (0.5,)),
    ):
        for tau in taus:
            ours = read(partial(fitting.fit_quantile, X, y, tau), "coefficients")
            yield f"Quantile {tau}, {name}", ours, "QuantReg", peer_fit(sm.QuantReg, X, y, q=tau)

    X, y = table(100_000, 2)
    ours = read(partial(fitting.fit_logistic, X, y > 10), "coefficients")
    yield "Logistic, 100,000 rows of 2 inputs", ours, "Logit", peer_fit(sm.Logit, X, y > 10, disp=False)


def peak_memory(call: Call) -> int:
    tracemalloc.start()
    call()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def in_pyodide() -> dict[str, float]:
    """Best times, in milliseconds, in the readers' Python, where a drag leaves about 16 for each frame."""
    sys.path.append(str(ROOT / "tests"))
    setup = (
        "from timeit import repeat, timeit; import fitting\n"
        "x = numpy.arange(20) / 3; y = x + numpy.sin(9 * x)\n"
        "def best(call): return 1000 * min(repeat(call, number=1, repeat=200))"
    )
    jobs = {
        "First line, with its imports": "1000 * timeit(lambda: fitting.fit_line(x, y).slope, number=1)",
        "Line": "best(lambda: fitting.fit_line(x, y).slope)",
        "Line, with residuals": "best(lambda: fitting.fit_line(x, y).residuals)",
        "Degree 9": "best(lambda: fitting.fit_polynomial(x, y, 9).residuals)",
        "Quantile": "best(lambda: fitting.fit_quantile(x, y, 0.9).slope)",
        "Logistic": "best(lambda: fitting.fit_logistic(x, y > 3).slope)",
    }
    return dict(import_module("support.fitting_in_pyodide").evaluate(setup, jobs))


def main() -> None:
    print("| Job | fitting, ms | Peer | Peer, ms | Times as fast |\n|---|---|---|---|---|")
    for job, ours, peer, theirs in races():
        our_time, their_time = best_times(ours, theirs)
        print(
            f"| {job} | {our_time:.2f} | {peer} | {their_time:.2f} | {their_time / our_time:.2f} |",
            flush=True,
        )

    print("\n| 1,000,000 rows against 250,000 | Time | Peak memory |\n|---|---|---|")
    for fit in (fitting.fit_linear, fitting.fit_quantile):
        few, many = (read(partial(fit, *table(rows, 1)), "residuals") for rows in (250_000, 1_000_000))
        short, long = best_times(few, many)
        print(f"| {fit.__name__} | {long / short:.1f}x | {peak_memory(many) / peak_memory(few):.1f}x |")

    print("\n| 20 points in Pyodide | ms |\n|---|---|")
    for job, milliseconds in in_pyodide().items():
        print(f"| {job} | {milliseconds:.2f} |")


if __name__ == "__main__":
    main()
