"""Tells the library's own errors from bugs."""

import builtins
from collections.abc import Callable, Sequence
from typing import Any

# What Python raises for a bug. A base class in `refuses`, such as `Exception`, must not make these refusals.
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


def is_bug_under(base: type, error: BaseException) -> bool:
    """Whether the error is, or groups, a bug of a subclass of `base`, as RecursionError is of RuntimeError."""
    if isinstance(error, getattr(builtins, "BaseExceptionGroup", ())):
        return any(is_bug_under(Exception, each) for each in getattr(error, "exceptions", ()))
    # Inside a generator or a coroutine, Python turns a stray StopIteration into a RuntimeError.
    if type(error) is RuntimeError and isinstance(error.__cause__, StopIteration):
        return True
    return any(isinstance(error, bug) and bug is not base and issubclass(bug, base) for bug in BUGS)


def is_refusal(error: BaseException, refuses: Sequence[Any], wait: Callable[[Any], Any]) -> bool:
    """Whether `refuses` names this error. It raises if a test does."""

    def fits(recognizer: Any) -> bool:
        if not isinstance(recognizer, type):
            return bool(wait(recognizer(error)))
        base = Exception if recognizer is BaseException else recognizer
        return isinstance(error, base) and not is_bug_under(base, error)

    return any(fits(recognizer) for recognizer in refuses)
