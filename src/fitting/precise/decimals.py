"""Decimal arithmetic with digits to spare, for tables whose size does not grow with the data."""

from contextlib import AbstractContextManager
from decimal import Context, Decimal, localcontext

_CONTEXT = Context(prec=130)
_DUST = Decimal("1e-85")


def many_digits() -> AbstractContextManager[Context]:
    """Inside `with many_digits():` every Decimal operation keeps 130 digits."""
    return localcontext(_CONTEXT)


def settled(value: Decimal, size: Decimal) -> Decimal:
    """The value, or 0 if it is only what rounding left when terms of this size cancelled."""
    return value if abs(value) > size * _DUST else Decimal(0)
