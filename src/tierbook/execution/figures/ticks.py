"""Ticks are half the cost of drawing a plain figure. These stand-ins give the same ticks for less."""

from collections.abc import Callable
from typing import Any, TypeVar

from matplotlib.axis import Axis, Tick

T = TypeVar("T")
_PARTS = ("tick1line", "tick2line", "gridline", "label1", "label2")


def stand_ins(axis: Axis) -> dict[str, Callable[..., Any]]:
    """Methods, by name, for `axis` to use while it is drawn once."""
    update = getattr(axis, "_update_ticks", list)
    measure: Any = getattr(axis, "_get_ticklabel_bboxes", None)
    last: dict[tuple[float, ...], Any] = {}

    def update_ticks() -> Any:
        """Matplotlib works the ticks out afresh for each thing that it places."""
        view = (*axis.get_view_interval(), *axis.axes.bbox.size)
        if view not in last:
            last.clear()
            last[view] = update()
        return last[view]

    def label_boxes(ticks: list[Tick], renderer: Any) -> Any:
        """And it measures their labels twice."""
        key = (*map(id, ticks), *axis.axes.bbox.bounds)
        if key not in last:
            last[key] = measure(ticks, renderer)
        return last[key]

    def copying(made: Callable[[], list[Tick]], locations: Callable[[], Any]) -> Callable[..., list[Tick]]:
        """Matplotlib builds each further tick from nothing, and then styles it like the first."""

        def ticks(numticks: int | None = None) -> list[Tick]:
            count = len(locations()) if numticks is None else numticks
            own = made() if count else []
            return own[:count] + [_copy_tick(own[0]) for _ in range(count - len(own))]

        return ticks

    return {
        "_update_ticks": update_ticks,
        "_get_ticklabel_bboxes": label_boxes,
        "get_major_ticks": copying(lambda: axis.majorTicks, axis.get_majorticklocs),
        "get_minor_ticks": copying(lambda: axis.minorTicks, axis.get_minorticklocs),
    }


def _copy_tick(tick: Tick) -> Tick:
    """The copy shares its style with the original, which is safe as it is never kept."""
    twin = _copy(tick)
    vars(twin).update({part: _copy(getattr(tick, part)) for part in _PARTS})
    return twin


def _copy(artist: T) -> T:
    twin = object.__new__(type(artist))
    vars(twin).update(vars(artist))
    return twin
