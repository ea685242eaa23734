"""Handlers for the inputs that `invigil capture` writes."""

import inspect
import math
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, nullcontext
from datetime import date, datetime, timedelta
from enum import Enum
from functools import partial
from itertools import islice
from types import ModuleType, SimpleNamespace
from typing import Any, Optional

from ._clock import NOW, frozen_at
from ._handler import Unbuilt
from ._library import Library, definer_of
from ._observe import Guard, guarded
from ._state import attributes_of
from ._tags import BadTag, bytes_tag, date_tag, duration_tag, read_tag, tag_in, tagged
from ._values import JsonNumber, NonFinite, encode

# An iterator may have no end.
MAX_ITEMS = 100_000
BYTES = (bytes, bytearray, memoryview)
# Members of an input that are no arguments. src/adapter/captured/conditions.ts explains them.
SETUP, TEARDOWN, STRICT = "invigil.setup", "invigil.teardown", "invigil.strict"

Step = tuple[str, Any]
"""A kind and its arguments."""


class BadInput(BaseException):
    """An input does not describe a call. This is not an `Exception`, so `refuses` cannot make it a refusal."""


class FailedSetting(BadInput):
    """A call that changes a setting, or changes it back, raised. That is not the answer to the input's own call."""


def kinds_of(
    module: ModuleType, functions: Optional[Mapping[str, Callable[..., Any]]] = None
) -> dict[str, Callable[[Any], Any]]:
    """A handler for each public function, constructor, method and property of a module or package, for `serve`.

    An input holds the arguments by name, as `invigil capture` writes them. A call is stopped before any side effect,
    since an input may come from a test that had mocks, or be one that `compare` or `mutate` made up.
    `functions` adds or replaces kinds, for a port whose names or parameters differ from the original's.
    """
    library = Library(module)
    for kind, function in (functions or {}).items():
        library.add(kind, "function", SimpleNamespace(function=function), "function", function)
    guarded.append(library.owns)
    is_set_up = False

    def handle(kind: str, given: Any) -> Any:
        guard = Guard(library.owns)
        with clock_for(library, arguments_in(given)):
            result = guard.run(answer, kind, given)
        return guard.wait(result) if inspect.isawaitable(result) else result

    def answer(kind: str, given: dict[str, Any]) -> Any:
        nonlocal is_set_up
        if is_set_up:
            raise BadInput("an earlier case's setup is still in force: its teardown failed, or cases overlap")
        arguments = {name: each for name, each in given.items() if name not in (NOW, SETUP, TEARDOWN, STRICT)}
        # Both are read first, so that a port which lacks the teardown does not keep the setting for later cases.
        before, after = (read_calls(library, given.get(name, [])) for name in (SETUP, TEARDOWN))
        with ExitStack() as teardown:
            teardown.callback(tear_down, after)
            is_set_up = bool(after)
            apply_settings(library, before)
            result = call(library, kind, revive_all(library, arguments, STRICT in given))
            return settle(result, given, teardown.pop_all()) if inspect.isawaitable(result) else value_of(result, given)

    def tear_down(steps: list[Step]) -> None:
        nonlocal is_set_up
        apply_settings(library, steps)
        if steps:
            is_set_up = False

    async def settle(result: Awaitable[Any], given: dict[str, Any], teardown: ExitStack) -> Any:
        with teardown:
            return value_of(await result, given)

    def value_of(result: Any, given: dict[str, Any]) -> Any:
        # The protocol has its own place for a value that is all bytes.
        return result if isinstance(result, BYTES) else plain(library, result, STRICT in given)

    return {kind: partial(handle, kind) for kind in library.members}


def apply_settings(library: Library, steps: list[Step]) -> None:
    try:
        for kind, arguments in steps:
            if inspect.isawaitable(call(library, kind, revive_all(library, arguments, False))):
                raise TypeError(f"{kind} is asynchronous")
    except (Exception, BadInput) as error:
        raise FailedSetting(f"a call of its setup or teardown failed: {type(error).__name__}: {error}") from None


def clock_for(library: Library, given: dict[str, Any]) -> AbstractContextManager[Any]:
    if NOW not in given:
        return nullcontext()
    now = revive(library, given[NOW], False)
    if not isinstance(now, datetime):
        raise BadInput(f"it cannot take this input: {NOW} is not a date with a time")
    try:
        return frozen_at(now)
    except (ImportError, OverflowError) as error:
        raise BadInput(f"the clock cannot be set with freezegun: {error}") from None


def maker_in(value: dict[str, Any]) -> Optional[str]:
    """The kind that makes the object which a dict stands for, if it has the form of one."""
    keys = [key for key in value if key != "after"]
    return keys[0][1:] if len(keys) == 1 and keys[0].startswith("$") and isinstance(value[keys[0]], dict) else None


def call(library: Library, kind: str, arguments: dict[str, Any]) -> Any:
    role, holder, name, _, signature = library.members[kind]
    arguments = {parameter_for(each, signature, arguments): value for each, value in arguments.items()}
    bound = inspect.BoundArguments(signature, arguments)
    try:
        unknown = [each for each in arguments if each not in signature.parameters]
        if unknown:
            remedy = "In the second argument of kinds_of, give this kind a function that has the original's parameters"
            raise TypeError(f"it has no parameter {unknown[0]!r}. {remedy}")
        args, kwargs = bound.args, bound.kwargs
        signature.bind(*args, **kwargs)
        if role in ("method", "property") and not isinstance(args[0], holder):
            raise TypeError(f"self is not an instance of {holder.__name__}")
    except (TypeError, ValueError) as error:
        raise BadInput(f"{kind} cannot take this input: {error}") from None
    if role == "property":
        return getattr(args[0], name)
    return (holder if role == "constructor" else getattr(holder, name))(*args, **kwargs)


def parameter_for(name: str, signature: inspect.Signature, arguments: dict[str, Any]) -> str:
    """A port spells `maxLength` as `max_length`, and `range` as `range_`. JavaScript may give only a position."""
    if name in signature.parameters:
        return name
    bare = name.replace("_", "").lower()
    named = enumerate((each for each in signature.parameters if each != "self"), 1)
    alike = (each for at, each in named if bare in (each.replace("_", "").lower(), f"arg{at}"))
    return next((each for each in alike if each not in arguments), name)


def read_calls(library: Library, calls: Any) -> list[Step]:
    """Each call is written as `{KIND: ARGUMENTS}`."""
    steps = []
    for step in calls if isinstance(calls, list) else [calls]:
        kind = next(iter(step), None) if isinstance(step, dict) else None
        if kind not in library.members:
            raise BadInput(f"{encode(step):.60} is not a call of the library")
        steps.append((kind, step[kind]))
    return steps


def build(library: Library, kind: str, named: Any, strict: bool, **more: Any) -> Any:
    arguments = {**revive_all(library, named, strict), **more}
    try:
        return call(library, kind, arguments)
    except Exception as error:
        if strict:
            raise Unbuilt(kind, error) from None
        raise


def arguments_in(given: Any) -> dict[str, Any]:
    if not isinstance(given, dict):
        raise BadInput("the arguments of a call must be an object, with a member for each")
    return given


def revive_all(library: Library, arguments: Any, strict: bool) -> dict[str, Any]:
    return {name: revive(library, value, strict) for name, value in arguments_in(arguments).items()}


def revive(library: Library, value: Any, strict: bool) -> Any:
    if isinstance(value, list):
        return [revive(library, item, strict) for item in value]
    if not isinstance(value, dict):
        return value
    tag = tag_in(value)
    if tag is not None:
        return revive_tag(library, tag, value, strict)
    maker = maker_in(value)
    if maker in library.constants:
        return library.constants[maker]
    if maker not in library.members:
        if strict and maker is not None:
            raise BadInput(f'it cannot take this input: there is no kind "{maker}" to build its object')
        return revive_all(library, value, strict)
    made = build(library, maker, value[f"${maker}"], strict)
    for kind, named in read_calls(library, value.get("after", [])):
        build(library, kind, named, strict, self=made)
    return made


def revive_tag(library: Library, tag: str, value: dict[str, Any], strict: bool) -> Any:
    try:
        return read_tag(tag, *value.values(), partial(revive, library, strict=strict))
    except BadTag:
        raise BadInput(f"it cannot take this input: {encode(value):.80} is not a tagged value") from None


def plain(library: Library, value: Any, tags_sets: bool) -> Any:
    """A result as data. What it cannot convert is left for `encode` to refuse."""
    cls = type(value)
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, Mapping):
        if not all(isinstance(key, str) for key in value):
            return tagged("map", sorted((plain(library, entry, tags_sets) for entry in value.items()), key=encode))
        members = {key: plain(library, item, tags_sets) for key, item in value.items()}
        return members if tag_in(members) is None else tagged("object", members)
    if isinstance(value, (set, frozenset)):
        items = sorted((plain(library, item, tags_sets) for item in value), key=encode)
        return tagged("set", items) if tags_sets else items
    if isinstance(value, Iterator):
        value = list(islice(value, MAX_ITEMS + 1))
        if len(value) > MAX_ITEMS:
            raise BadInput(f"the result has more than {MAX_ITEMS:,} items")
    if isinstance(value, (list, tuple)):
        return [plain(library, item, tags_sets) for item in value]
    if isinstance(value, BYTES):
        return bytes_tag(bytes(value))
    if isinstance(value, float) and not isinstance(value, JsonNumber) and not math.isfinite(value):
        return NonFinite(value)
    if isinstance(value, (str, int, float)):
        return value
    if not (cls in library.classes or library.owns(cls.__module__)):
        if isinstance(value, timedelta):
            return duration_tag(value)
        return date_tag(value) if isinstance(value, date) else value
    if definer_of(cls, "__str__") is not object:
        return str(value)
    public = {name: each for name, each in attributes_of(value).items() if not name.startswith("_")}
    return plain(library, public, tags_sets)
