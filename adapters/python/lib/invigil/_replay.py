"""Handlers for the inputs that `invigil capture` writes."""

import inspect
from collections.abc import Awaitable, Callable, Iterator, Mapping
from enum import Enum
from functools import partial
from itertools import islice
from types import ModuleType
from typing import Any, Optional

from ._library import Library, definer_of
from ._observe import Guard, guarded
from ._state import attributes_of
from ._values import encode

# An iterator may have no end.
MAX_ITEMS = 100_000


class BadInput(BaseException):
    """An input does not describe a call. This is not an `Exception`, so `refuses` cannot make it a refusal."""


def kinds_of(module: ModuleType) -> dict[str, Callable[[Any], Any]]:
    """A handler for each public function, constructor, method and property of a module or package, for `serve`.

    An input holds the arguments by name, as `invigil capture` writes them. A call is stopped before any side effect,
    since an input may come from a test that had mocks, or be one that `compare` or `mutate` made up.
    """
    library = Library(module)
    guarded.append(library.owns)

    def handle(kind: str, given: Any) -> Any:
        guard = Guard(library.owns)
        result = guard.run(answer, kind, given)
        return guard.wait(settle(result)) if inspect.isawaitable(result) else result

    def answer(kind: str, given: Any) -> Any:
        result = call(library, kind, revive_all(library, given))
        return result if inspect.isawaitable(result) else plain(library, result)

    async def settle(result: Awaitable[Any]) -> Any:
        return plain(library, await result)

    return {kind: partial(handle, kind) for kind in library.members}


def maker_in(value: dict[str, Any], library: Library) -> Optional[str]:
    """The kind that makes the object which a dict stands for, if it stands for one."""
    keys = [key for key in value if key != "after"]
    kind = keys[0][1:] if len(keys) == 1 and keys[0].startswith("$") else None
    return kind if kind in library.members or kind in library.constants else None


def call(library: Library, kind: str, arguments: dict[str, Any]) -> Any:
    role, holder, name, _, signature = library.members[kind]
    bound = inspect.BoundArguments(signature, arguments)
    try:
        unknown = [each for each in arguments if each not in signature.parameters]
        if unknown:
            raise TypeError(f"it has no parameter {unknown[0]!r}")
        args, kwargs = bound.args, bound.kwargs
        signature.bind(*args, **kwargs)
        if role in ("method", "property") and not isinstance(args[0], holder):
            raise TypeError(f"self is not an instance of {holder.__name__}")
    except (TypeError, ValueError) as error:
        raise BadInput(f"{kind} cannot take this input: {error}") from None
    if role == "property":
        return getattr(args[0], name)
    return (holder if role == "constructor" else getattr(holder, name))(*args, **kwargs)


def revive_all(library: Library, arguments: Any) -> dict[str, Any]:
    if not isinstance(arguments, dict):
        raise BadInput("the arguments of a call must be an object, with a member for each")
    return {name: revive(library, value) for name, value in arguments.items()}


def revive(library: Library, value: Any) -> Any:
    if isinstance(value, list):
        return [revive(library, item) for item in value]
    if not isinstance(value, dict):
        return value
    maker = maker_in(value, library)
    if maker is None:
        return revive_all(library, value)
    if maker in library.constants:
        return library.constants[maker]
    made = call(library, maker, revive_all(library, value[f"${maker}"]))
    for step in value.get("after", []):
        kind = next(iter(step), None) if isinstance(step, dict) else None
        if kind not in library.members:
            raise BadInput(f"{encode(step):.60} is not a method call")
        call(library, kind, {**revive_all(library, step[kind]), "self": made})
    return made


def plain(library: Library, value: Any) -> Any:
    """A result as data. What it cannot convert is left for `encode` to refuse."""
    cls = type(value)
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, Mapping):
        return {key: plain(library, item) for key, item in value.items()}
    if isinstance(value, (set, frozenset)):
        return sorted((plain(library, item) for item in value), key=encode)
    if isinstance(value, Iterator):
        value = list(islice(value, MAX_ITEMS + 1))
        if len(value) > MAX_ITEMS:
            raise BadInput(f"the result has more than {MAX_ITEMS:,} items")
    if isinstance(value, (list, tuple)):
        return [plain(library, item) for item in value]
    if isinstance(value, (str, int, float, bytes)) or not (cls in library.classes or library.owns(cls.__module__)):
        return value
    if definer_of(cls, "__str__") is not object:
        return str(value)
    return {name: plain(library, each) for name, each in attributes_of(value).items() if not name.startswith("_")}
