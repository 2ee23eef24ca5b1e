"""NIST's certified linear regression sets, where they lie beside the checkout."""

import re
from pathlib import Path
from types import SimpleNamespace

import numpy as np

FOLDER = Path(__file__).parents[3] / "shared" / "data" / "nist"
NAMES = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley", *(f"Wampler{k}" for k in range(1, 6))]


def load(name):
    """The data, the certified values, and the call that fits them as `function(*arguments)`."""
    lines = (FOLDER / f"{name}.dat").read_text(encoding="utf-8").splitlines()
    header, data = "\n".join(lines[30:60]), np.loadtxt(lines[60:])
    certified = np.array(re.findall(r"^\s*B\d+\s+(\S+)\s+(\S+)", header, re.MULTILINE), dtype=float)
    y, x = data[:, 0].tolist(), data[:, 1].tolist()
    if name == "Longley":
        function, arguments = "fit_linear", (data[:, 1:].tolist(), y)
        columns = np.column_stack([np.ones(len(y)), data[:, 1:]])
    elif name.startswith("NoInt"):
        function, arguments, columns = "fit_line", (x, y, False), data[:, 1:]
    else:
        function, arguments = "fit_polynomial", (x, y, len(certified) - 1)
        columns = np.vander(x, len(certified), increasing=True)
    return SimpleNamespace(
        function=function,
        arguments=arguments,
        columns=columns,
        y=data[:, 0],
        coefficients=certified[:, 0],
        standard_errors=certified[:, 1],
        rse=float(re.search(r"Standard Deviation +([\d.]\S*)", header)[1]),
        r2=float(re.search(r"R-Squared +(\S+)", header)[1]),
    )
