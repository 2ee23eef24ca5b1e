"""What can be wrong with the data. Each is a ValueError whose message says what to do."""


class FitError(ValueError):
    """The question cannot be answered from these data."""


class DependentColumnsError(FitError):
    """One input repeats what others say, so that many sets of coefficients tie."""


class SeparableError(FitError):
    """A boundary splits the two classes with no mistake, so no logistic fit is the best."""
