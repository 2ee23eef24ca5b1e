"""The format is the `FEATURE` of every module in `features/`."""

from importlib import import_module
from pkgutil import iter_modules

from tierbook.syntax import features
from tierbook.syntax.page.feature import Feature

# Levels come first, so that the tabs have ended before anything is added to the foot of a page.
NAMES = sorted((module.name for module in iter_modules(features.__path__)), key=lambda name: name != "levels")
FEATURES: tuple[Feature, ...] = tuple(import_module(f"{features.__name__}.{name}").FEATURE for name in NAMES)
