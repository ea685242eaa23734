"""Tells the library's own errors from bugs."""

from collections.abc import Callable, Sequence
from typing import Any

# What Python raises for a bug. Listing `Exception` in `refuses` must not turn these into refusals.
BUGS = (
    AssertionError,
    AttributeError,
    ImportError,
    LookupError,
    MemoryError,
    NameError,
    NotImplementedError,
    RecursionError,
    StopIteration,
    SystemError,
    TypeError,
    ZeroDivisionError,
)


def is_recognizer(value: Any) -> bool:
    return issubclass(value, BaseException) if isinstance(value, type) else callable(value)


def is_refusal(error: BaseException, refuses: Sequence[Any], wait: Callable[[Any], Any]) -> bool:
    """Whether `refuses` names this error. It raises if a test does."""

    def fits(recognizer: Any) -> bool:
        if recognizer in (Exception, BaseException):
            return isinstance(error, Exception) and not isinstance(error, BUGS)
        return isinstance(error, recognizer) if isinstance(recognizer, type) else bool(wait(recognizer(error)))

    return any(fits(recognizer) for recognizer in refuses)
