"""The Python library as a subject: a kind is a function, and an input holds its arguments by name."""

from collections.abc import Callable
from typing import Any

import wording
from invigil import kinds_of, serve


def with_integers(handler: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """To JSON Schema and to JavaScript, the 2.0 that `compare` may make up is the integer 2."""
    return lambda given: handler({name: int(v) if isinstance(v, float) else v for name, v in given.items()})


kinds = {kind: with_integers(handler) for kind, handler in kinds_of(wording).items()}
serve(name="python", kinds=kinds, refuses=wording.WordingError)
