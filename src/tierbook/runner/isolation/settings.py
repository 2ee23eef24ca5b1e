"""The interpreter's settings, and randomness."""

import os
import random
import sys
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any


@contextmanager
def restored_settings() -> Iterator[None]:
    """NumPy's and `decimal`'s settings are not here: they end with the run's own `contextvars` context."""
    depth, trace = sys.getrecursionlimit(), sys.gettrace()
    variables = vars(os.environ)["_data"]  # Reading `os.environ` would make a cached result depend on it all.
    saved = variables.copy()
    logging = sys.modules.get("logging")
    handlers, level = (logging.root.handlers[:], logging.root.level) if logging else ([], "WARNING")
    with ExitStack() as stack:
        stack.enter_context(warnings.catch_warnings())
        if matplotlib := sys.modules.get("matplotlib"):
            stack.enter_context(matplotlib.rc_context())
        try:
            yield
        finally:
            sys.setrecursionlimit(depth)
            sys.settrace(trace)
            if logging := sys.modules.get("logging"):  # A handler would go on writing to this run's console.
                logging.root.handlers[:] = handlers
                logging.root.setLevel(level)
            variables.clear()
            variables.update(saved)


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Make unseeded randomness repeatable: for running again after `input()`, and for identical builds."""
    entropy, state = vars(random)["_urandom"], random.getstate()
    _reseed(seed)
    try:
        yield
    finally:
        vars(random)["_urandom"] = entropy
        random.setstate(state)


def _reseed(seed: int) -> None:
    # NumPy seeds its generators through `secrets`, which reads this.
    vars(random)["_urandom"] = random.Random(f"entropy {seed}").randbytes
    random.seed(seed)
    if numpy_random := sys.modules.get("numpy.random"):
        # As its first import would, whoever has seeded it since.
        vars(numpy_random.bit_generator)["randbits"] = random.SystemRandom().getrandbits
        numpy_random.set_state(numpy_random.RandomState().get_state())


def reseed_unused(old_seed: int, seed: int) -> None:
    """Move to a new seed, but leave a global generator that has been seeded or used since the old one."""
    numpy_random = sys.modules.get("numpy.random")
    state, numpy_state = random.getstate(), numpy_random.get_state() if numpy_random else None
    _reseed(old_seed)
    was_used = random.getstate() != state
    numpy_was_used = numpy_random and _position(numpy_random.get_state()) != _position(numpy_state)
    _reseed(seed)
    if was_used:
        random.setstate(state)
    if numpy_random and numpy_was_used:
        numpy_random.set_state(numpy_state)


def _position(numpy_state: Any) -> tuple[bytes, int]:
    return numpy_state[1].tobytes(), numpy_state[2]
