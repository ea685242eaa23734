"""Tells the library's own errors from bugs."""

import builtins
import os
import traceback
from collections.abc import Callable, Sequence
from typing import Any, Optional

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
GROUP = getattr(builtins, "BaseExceptionGroup", ())


def is_recognizer(value: Any) -> bool:
    return issubclass(value, BaseException) if isinstance(value, type) else callable(value)


def is_bug_under(base: type, error: BaseException) -> bool:
    """Whether the error is, or groups, a bug of a subclass of `base`, as RecursionError is of RuntimeError."""
    if isinstance(error, GROUP):
        return any(is_bug_under(Exception, each) for each in getattr(error, "exceptions", ()))
    # Inside a generator or a coroutine, Python turns a stray StopIteration into a RuntimeError.
    if type(error) is RuntimeError and isinstance(error.__cause__, StopIteration):
        return True
    return any(isinstance(error, bug) and bug is not base and issubclass(bug, base) for bug in BUGS)


def is_system_error(error: BaseException) -> bool:
    """Whether the operating system or the loader raised it. A library's own subclass of OSError has no `errno`."""
    if isinstance(error, OSError):
        return error.errno is not None or type(error).__module__ == "builtins"
    if isinstance(error, SyntaxError) and str(error.filename).endswith(".py") and os.path.isfile(str(error.filename)):
        return True
    return isinstance(error, ImportError) or any(
        frame.f_code.co_name == "<module>" and frame.f_code.co_filename == frame.f_globals.get("__file__")
        for frame, _ in traceback.walk_tb(error.__traceback__)
    )


def has_system_error(error: Optional[BaseException], seen: set[int]) -> bool:
    """Whether it is such an error, was raised from one, repeats the message of one, or groups one."""
    if error is None or id(error) in seen:
        return False
    seen.add(id(error))
    grouped = getattr(error, "exceptions", ()) if isinstance(error, GROUP) else ()
    handled = error.__context__
    # One that was only being handled may be harmless, such as that of an optional import.
    is_quoted = isinstance(handled, (OSError, ImportError)) and any(
        each is handled or (isinstance(each, str) and str(handled) in each) for each in error.args
    )
    inner = (error.__cause__, handled if is_quoted else None, *grouped)
    return is_system_error(error) or any(has_system_error(each, seen) for each in inner)


def is_broad(base: type) -> bool:
    return base.__module__ == "builtins" and not issubclass(base, (OSError, ImportError))


def is_refusal(error: BaseException, refuses: Sequence[Any], wait: Callable[[Any], Any]) -> bool:
    """Whether `refuses` names this error. It raises if a test does."""

    def fits(recognizer: Any) -> bool:
        if not isinstance(recognizer, type):
            return bool(wait(recognizer(error)))
        base = Exception if recognizer is BaseException else recognizer
        if not isinstance(error, base) or is_bug_under(base, error):
            return False
        return not (is_broad(base) and has_system_error(error, set()))

    return any(fits(recognizer) for recognizer in refuses)
