"""How a value reads in prose, in feedback and on a plot."""

import math
import numbers
import re
from collections.abc import Callable, Iterable, Mapping, Set
from itertools import islice
from typing import Any

from tierbook.kernel.number_signs import list_separator, localised

MOST_ITEMS = 1000
MOST_CHARACTERS = 20_000
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class UnshowableError(ValueError):
    """A value that must not reach a reader."""


def format_value(value: Any, spec: str = "", is_noise: Callable[[float], bool] = lambda number: False) -> str:
    """`value` as text. `spec` is an f-string's format, and applies to each item of a sequence."""
    text = _format(value, spec, is_noise, nested=False)
    if len(text) > MOST_CHARACTERS:
        raise UnshowableError(f"the value is longer than {MOST_CHARACTERS:,} characters")
    return text


def plain(value: Any) -> Any:
    """One of NumPy's scalars as Python's own, unless that would make a bare number of something else."""
    if getattr(value, "ndim", None) != 0 or not hasattr(value, "dtype") or getattr(value, "mask", False):
        return value
    item = value.item()
    if value.dtype.kind in "mM" and (item is None or isinstance(item, int)):
        return value[()]
    return float(item) if hasattr(item, "dtype") and value.dtype.kind == "f" else item  # a `longdouble`


def _format(value: Any, spec: str, is_noise: Callable[[float], bool], nested: bool) -> str:
    value = plain(value)
    if value is None:
        raise UnshowableError("the value is None")
    if _is_missing(value):
        raise UnshowableError("the value is missing or masked")
    if getattr(value, "ndim", None) == 0 and getattr(getattr(value, "dtype", None), "kind", "") in ("m", "M"):
        return _numpy_time(value, spec)
    if hasattr(value, "columns"):
        raise UnshowableError("the value is a table; pick one of its columns, or use a 'table' block")
    if isinstance(value, bytes | bytearray):
        raise UnshowableError("the value is bytes; decode it")
    if isinstance(value, str | bool):
        return format(value, spec)
    if isinstance(value, float) and not spec and is_noise(value):
        advice = "give it a format: .1f if it stands for zero, or .3g if it is meant"
        raise UnshowableError(f"{value:.3g} looks like rounding error; {advice}")
    if isinstance(value, numbers.Number):
        return localised(_number(value, spec))
    if isinstance(value, Mapping):
        raise UnshowableError("the value is a dictionary; pick one of its items")
    if isinstance(value, Iterable):
        items = list(islice(sorted(value) if isinstance(value, Set) else value, MOST_ITEMS + 1))
        if not 0 < len(items) <= MOST_ITEMS:
            raise UnshowableError(f"a sequence must have from 1 to {MOST_ITEMS:,} items")
        text = list_separator().join(_format(item, spec, is_noise, nested=True) for item in items)
        return f"({text})" if nested else text
    text = format(value, spec)
    if text.startswith("<") and text.endswith(">"):
        advice = "call it" if callable(value) else "pick one of its attributes"
        raise UnshowableError(f"the value is a {type(value).__name__}, which has no text; {advice}")
    return text


def _is_missing(value: Any) -> bool:
    if getattr(value, "ndim", None) == 0:
        return bool(getattr(value, "mask", False)) or str(value) == "NaT"
    return type(value).__name__ in ("NaTType", "NAType")


def _numpy_time(value: Any, spec: str) -> str:
    """A date or a span of time whose unit, such as nanoseconds, Python's own types lack."""
    if value.dtype.kind == "M" and not isinstance(moment := value.astype("datetime64[us]").item(), int):
        return format(moment, spec) if spec else str(moment).removesuffix(" 00:00:00")
    if spec:
        raise UnshowableError("a format does not fit this time; divide it by a unit, or convert it")
    return str(value).replace("-", "−") if value.dtype.kind == "m" else str(value)


def _number(value: Any, spec: str) -> str:
    if value != value:
        raise UnshowableError("the value is NaN")
    if value in (math.inf, -math.inf):
        return "∞" if value > 0 else "−∞"
    if spec:
        # Fractions take formats only from Python 3.12, and both Pythons must agree.
        is_fraction = isinstance(value, numbers.Rational) and not isinstance(value, int)
        text = format(float(value) if is_fraction else value, spec)
        if "-" in text and not re.search("[1-9a-fA-F]", text.partition("e")[0]):
            text = format(0.0, spec)  # never −0.00
    elif isinstance(value, complex):
        sign = "-" if value.imag < 0 else "+"
        text = f"{_six_digits(value.real)} {sign} {_six_digits(abs(value.imag))}i"
    else:
        text = _six_digits(value) if isinstance(value, float) else str(value)
    return text.replace("-", "−")


def _six_digits(value: float) -> str:
    if abs(value) <= 2**53:
        whole = value if value.is_integer() else float(f"{value:.15g}")
        if whole.is_integer():
            return str(int(whole))
    digits, _, exponent = f"{value:.6g}".partition("e")
    if not exponent:
        return digits
    if 0 < int(exponent) < 9:
        return f"{float(f'{value:.6g}'):.0f}"
    return f"{digits} × 10{str(int(exponent)).translate(SUPERSCRIPTS)}"
