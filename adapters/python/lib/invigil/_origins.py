"""Writes arguments as JSON. An object of the library is written as the calls that made it what it is."""

import weakref
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import cache
from typing import Any, Optional

from ._library import Library
from ._replay import maker_in
from ._state import State, only_filled, state_of
from ._tags import tag_in, tagged, write_tag

# Each input repeats the calls that led to its objects, so without a limit a loop in a test would give quadratic output.
MAX_STEPS = 100


class LeftOut(Exception):
    """A call cannot be written down. The message says why, and is the same for all calls with that cause."""


@dataclass
class Origin:
    reference: Callable[[], Any]
    written: dict[str, Any]
    steps: int
    state: State
    lost: Optional[str] = None
    """Why `written` no longer describes the object."""


class Origins:
    def __init__(self, library: Library) -> None:
        self.library = library
        self.known: dict[int, Origin] = {}
        self.constants = {id(value): kind for kind, value in library.constants.items()}
        self.is_open = cache(lambda cls: cls in library.classes or library.owns(cls.__module__))

    def write(self, value: Any, used: list[Origin]) -> Any:
        """A copy that JSON can hold. The origins of the objects in it are added to `used`."""
        tag = write_tag(value, lambda item: self.write(item, used))
        if tag is not None:
            return tag
        if value is None or type(value) in (bool, int, float, str):
            return value
        if type(value) is list:
            return [self.write(item, used) for item in value]
        if type(value) is dict:
            members = {key: self.write(item, used) for key, item in value.items()}
            looks_special = tag_in(value) is not None or maker_in(value) is not None
            return tagged("object", members) if looks_special else members
        if id(value) in self.constants:
            return {f"${self.constants[id(value)]}": {}}
        name, origin = type(value).__name__, self.of(value)
        if origin is None and self.is_open(type(value)):
            raise LeftOut(f"no captured call returned its {name}")
        if origin is None:
            raise LeftOut(f"JSON cannot hold an argument of type {name}")
        if origin.lost is None and state_of(value, self.is_open) != origin.state:
            origin.lost = "was changed, and not by a captured call of its own methods"
        if origin.lost is not None:
            raise LeftOut(f"its {name} {origin.lost}")
        used.append(origin)
        return origin.written

    def of(self, value: Any) -> Optional[Origin]:
        origin = self.known.get(id(value))
        return origin if origin is not None and origin.reference() is value else None

    def note_made(self, value: Any, kind: str, arguments: dict[str, Any], used: list[Origin]) -> None:
        if not self.is_open(type(value)) or isinstance(value, Enum) or self.of(value) is not None:
            return
        key = id(value)
        try:
            reference: Callable[[], Any] = weakref.ref(value, lambda _: self.known.pop(key, None))
        except TypeError:
            # An object with slots is kept alive, so that no other gets its id.
            reference = lambda: value  # noqa: E731
        self.known[key] = Origin(reference, {f"${kind}": arguments}, 0, state_of(value, self.is_open))
        count_step(self.known[key], used)

    def note_changes(self, used: list[Origin], step: Optional[dict[str, Any]], only_looks: bool) -> None:
        """After a call. `step` is that call, if it was to a method that may change its object, the first of `used`."""
        for at, origin in enumerate(used):
            state = state_of(origin.reference(), self.is_open)
            if state == origin.state and (state.is_whole or only_looks):
                continue
            if at == 0 and step is not None:
                origin.written = {**origin.written, "after": [*origin.written.get("after", []), step]}
                origin.state = state
                count_step(origin, used)
            elif not state.is_whole and not only_looks:
                origin.lost = origin.lost or "holds an object that hides its state, and a call may have changed that"
            elif only_filled(origin.state.parts, state.parts):
                origin.state = state


def count_step(origin: Origin, used: list[Origin]) -> None:
    origin.steps = 1 + sum(each.steps for each in used)
    if origin.steps > MAX_STEPS:
        origin.lost = f"took more than {MAX_STEPS} calls to make"
