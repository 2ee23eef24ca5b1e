"""The decimal and group signs of the site's language. Python's own are English's."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

SIGNS: ContextVar[Sequence[str] | None] = ContextVar("signs", default=None)


@contextmanager
def using_signs(signs: Sequence[str] | None) -> Iterator[None]:
    token = SIGNS.set(signs)
    try:
        yield
    finally:
        SIGNS.reset(token)


def localised(number: str) -> str:
    decimal, group = SIGNS.get() or ".,"
    return number.translate({ord("."): decimal, ord(","): group})


def list_separator() -> str:
    return "; " if localised(".") == "," else ", "


def delocalised(text: str) -> str:
    decimal, group = SIGNS.get() or ".,"
    return text.translate({ord(decimal): ".", ord(group): ","})
