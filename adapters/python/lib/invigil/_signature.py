"""A function's parameters, whatever its annotations name."""

import inspect
import sys
from collections.abc import Callable
from typing import Any


def signature_of(function: Callable[..., Any]) -> inspect.Signature:
    # From 3.14 on the default is to evaluate annotations, which fails for a name imported under TYPE_CHECKING.
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.STRING)
    return inspect.signature(function)
