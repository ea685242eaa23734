"""Tells whether an object has changed."""

import io
import threading
from collections import deque
from collections.abc import Callable
from functools import cache
from types import MemberDescriptorType, ModuleType
from typing import Any, NamedTuple, Optional

LOCKS = (type(threading.Lock()), type(threading.RLock()))


class State(NamedTuple):
    parts: Any
    """A deep copy, as tuples, with a dict for an object's attributes."""
    is_whole: bool
    """False if it holds an object that hides its state, as a `hashlib` hash does."""


def attributes_of(value: Any) -> dict[str, Any]:
    """What an object stores, in its `__dict__` and its slots. No property runs."""
    found = dict(getattr(value, "__dict__", {}))
    for name, slot in slots_of(type(value)):
        try:
            found[name] = slot.__get__(value)
        except AttributeError:
            continue
    return found


@cache
def slots_of(cls: type) -> list[tuple[str, MemberDescriptorType]]:
    return [
        (name, slot)
        for base in cls.__mro__
        if "__slots__" in vars(base)
        for name, slot in vars(base).items()
        if isinstance(slot, MemberDescriptorType)
    ]


def state_of(value: Any, is_open: Callable[[type], bool]) -> State:
    """An object that is not open, such as another library's, counts by its identity and its pickle."""
    seen: set[int] = set()
    hidden = []

    def copy(part: Any) -> Any:
        if part is None or type(part) in (str, int, bytes):
            return part
        if type(part) in (bool, float, bytearray):
            return (repr(part),)
        if id(part) in seen:
            return (id(part),)
        seen.add(id(part))
        items = part.items() if isinstance(part, dict) else part
        is_collection = isinstance(part, (dict, list, tuple, set, frozenset, deque))
        inside = tuple(map(copy, items)) if is_collection else None
        if is_open(type(part)):
            inside = (inside, {name: copy(each) for name, each in attributes_of(part).items()})
        seen.remove(id(part))
        if inside is not None:
            return inside
        content = pickle_of(part) if may_change(part) else b""
        if content is None:
            hidden.append(part)
        return (id(part), content)

    return State(copy(value), not hidden)


def may_change(value: Any) -> bool:
    """What is hashed by its value, such as a date or a pattern, never changes."""
    is_value = type(value).__hash__ not in (None, object.__hash__)
    return not (is_value or callable(value) or isinstance(value, (ModuleType, *LOCKS)))


def pickle_of(value: Any) -> Optional[bytes]:
    # Every adapter loads this file, and few need this.
    import pickle

    content = io.BytesIO()
    pickler = pickle.Pickler(content)
    # Its memo would make the bytes depend on which equal parts are one object.
    pickler.fast = True
    try:
        pickler.dump(value)
    except Exception:
        return None
    return content.getvalue()


def only_filled(before: Any, after: Any) -> bool:
    """Whether all that changed is that attributes got a value that were absent, or private and None, as caches do."""
    if isinstance(before, dict) and isinstance(after, dict):
        return all(
            (old is None and name.startswith("_")) or only_filled(old, after.get(name)) for name, old in before.items()
        )
    if isinstance(before, tuple) and isinstance(after, tuple):
        return len(before) == len(after) and all(map(only_filled, before, after))
    return before == after
