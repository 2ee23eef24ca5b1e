"""The features that make up the format."""

from tierbook.syntax.features import (
    callouts,
    chapters,
    citations,
    demos,
    levels,
    maths,
    references,
    simplifications,
    terms,
    values,
)

# Levels finish first, so that the tabs have ended before a list of sections or notes is added.
FEATURES = (
    levels.FEATURE,
    values.FEATURE,
    maths.FEATURE,
    references.FEATURE,
    terms.FEATURE,
    callouts.FEATURE,
    demos.FEATURE,
    chapters.FEATURE,
    simplifications.FEATURE,
    citations.FEATURE,
)
