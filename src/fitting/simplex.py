"""The walk downhill that finds a quantile fit (the simplex method, after Barrodale and Roberts).

The pinball loss is a bowl with flat sides, so its lowest point is a corner: a fit that passes through
as many points as it has coefficients. Call those points pins. From any corner, let go of one pin and
swing the fit about the others while the loss falls. The point where it stops is the new pin. When no
pin can usefully be let go, the corner is the lowest.
"""

import numpy as np

from .arrays import Array, Floats

NOISE = 2.0**-44  # A result this small beside its ingredients is taken as 0.


def first_pins(X: Floats, y: Floats, tau: float) -> Array:
    """A corner to start from: points near the τ-quantile of y, whose rows of X differ well."""
    rank = int(tau * (len(y) - 1))
    distance = np.abs(y - np.partition(y, rank)[rank])
    nearness = 1 / (distance / (distance.max() or 1) + 1e-3)
    rest = X.T * nearness
    pins = np.empty(X.shape[1], dtype=np.intp)
    for k in range(len(pins)):
        squares = np.square(rest).sum(axis=0)
        pins[k] = squares.argmax()
        chosen = rest[:, pins[k]]
        rest -= np.outer(chosen / squares[pins[k]], chosen @ rest)
    return pins


def walk(X: Floats, y: Floats, tau: float, pins: Array, tilt: Floats) -> Array:
    """The pins of the lowest corner. Of corners that tie, it is the one with the least Σ tilt × ŷ."""
    row_sizes, column_sizes, lean = np.abs(X).sum(axis=1), np.abs(X).sum(axis=0), tilt @ X
    # A point that lies on the fit without being a pin could send the walk in circles. So imagine
    # each y nudged by a different tiny amount, which puts such a point on one side or the other.
    nudges = np.sin(np.arange(1.0, len(y) + 1) ** 1.5)
    pins, visited = pins.copy(), set()
    while (corner := frozenset(pins.tolist())) not in visited:
        visited.add(corner)
        swings = np.linalg.inv(X[pins])  # Column j lifts the fit by 1 at pin j and holds the other pins.
        gaps = y - X @ (swings @ y[pins])
        gaps[pins] = 0
        touching = np.flatnonzero(
            np.abs(gaps) <= row_sizes * (NOISE * (np.abs(swings) @ np.abs(y[pins])).max())
        )
        gaps[touching] = nudges[touching] - X[touching] @ (swings @ nudges[pins])
        pulls = (gaps <= 0) * -1.0 + tau  # A point above pulls the fit up by τ; one below, down by 1 − τ.
        pulls[pins] = gaps[pins] = 0

        # The rate at which the loss falls as each pin is let go: upwards, and then downwards.
        pull, moves = pulls @ X @ swings, np.hstack([swings, -swings])
        falls = np.concatenate([pull - (1 - tau), -pull - tau])
        flat = NOISE * (column_sizes @ np.abs(moves))
        falls -= flat * np.sign(lean @ moves)
        best = int(np.argmax(falls / np.sqrt(np.square(moves).sum(axis=0))))
        if falls[best] <= 0:
            break

        rises = X @ moves[:, best]
        rises[np.abs(rises) <= row_sizes * (NOISE * np.abs(moves[:, best]).max())] = 0
        stop = _stopping_point(gaps, rises, touching, falls[best])
        if stop is not None:
            pins[best % len(pins)] = stop
    return pins


def _stopping_point(gaps: Floats, rises: Floats, touching: Array, fall: float) -> int | None:
    """Each point that the swinging fit passes slows the fall of the loss. Find the one that ends it."""
    with np.errstate(all="ignore"):
        haste = rises / gaps  # 1 / the time until the fit reaches each point.
        times = 1 / haste
    times[touching] = -haste[touching]  # These come before all others, in the order of their nudges.
    ahead = np.flatnonzero((haste > 0) & (gaps != 0))
    times, count = times[ahead], 256
    while True:  # The stop is usually near, so sort only the first few.
        first = np.argpartition(times, count)[:count] if count < len(ahead) else np.arange(len(ahead))
        passed = ahead[first[np.argsort(times[first])]]
        place = np.searchsorted(np.cumsum(np.abs(rises[passed])), fall)
        if place < len(passed):
            return int(passed[place])
        if len(passed) == len(ahead):
            return int(passed[-1]) if len(passed) else None
        count *= 8
