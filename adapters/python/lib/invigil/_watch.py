"""Wraps a library's public members, and notes the calls that come from outside it."""

import functools
import inspect
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Generator
from contextvars import ContextVar
from typing import Any, NamedTuple, Optional

from ._clock import NOW, frozen_time
from ._library import Library, Member, definer_of
from ._mocks import TestedCall, World
from ._origins import LeftOut, Origin, Origins
from ._values import Unsendable, encode

PYTHONS_OWN = ("__hash__", "__repr__")
# Python calls these to look at an object, so what they store in it is a cache.
LOOKS = ("__str__", "__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__", *PYTHONS_OWN)

# What the library calls on its way is not part of what a port must do.
inside = ContextVar("inside", default=False)


class Call(NamedTuple):
    kind: str
    line: str
    timed_line: Optional[str]
    """The input with the time of the frozen clock, for a call that turns out to read it."""


class Watcher:
    def __init__(self, library: Library) -> None:
        self.library = library
        self.origins = Origins(library)
        self.owns = functools.cache(library.owns)
        self.calls: Counter[Call] = Counter()
        self.order: list[Call] = []
        """The calls that returned, and had then done their work."""
        self.tested: dict[Call, TestedCall] = {}
        self.left_out: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def install(self) -> None:
        wrapped: set[tuple[type, str]] = set()
        for kind, member in list(self.library.members.items()):
            if member.role == "function":
                self.wrap_function(kind, member)
                continue
            # It is wrapped where it is defined, so that overriding and `super()` work as before.
            base = definer_of(member.holder, member.name)
            is_ours = base in self.library.classes or self.owns(base.__module__)
            base = base if is_ours else member.holder
            try:
                if (base, member.name) not in wrapped:
                    self.wrap_attribute(base, kind, member, is_ours)
                wrapped.add((base, member.name))
            except (AttributeError, TypeError):
                self.library.unwatched[kind] = "its class cannot be changed"
        self.world = World(self.owns)

    def wrap_function(self, kind: str, member: Member) -> None:
        wrapper = self.wrapper_for(member.function, kind, member)
        for name, module in list(sys.modules.items()):
            if module is member.holder or self.owns(name):
                names = [each for each, value in vars(module).items() if value is member.function]
                vars(module).update(dict.fromkeys(names, wrapper))

    def wrap_attribute(self, base: type, kind: str, member: Member, is_ours: bool) -> None:
        def inherited(first: Any, /, *args: Any, **kwargs: Any) -> Any:
            own = (first,) if member.name == "__new__" else ()
            return getattr(super(base, first), member.name)(*own, *args, **kwargs)

        wrapper = self.wrapper_for(member.function if is_ours else inherited, kind, member)
        old = vars(base).get(member.name)
        if isinstance(old, functools.cached_property):
            old.func = wrapper
        elif isinstance(old, property):
            setattr(base, member.name, old.getter(wrapper))
        else:
            setattr(base, member.name, type(old)(wrapper) if isinstance(old, (classmethod, staticmethod)) else wrapper)

    def wrapper_for(self, function: Callable[..., Any], kind: str, member: Member) -> Callable[..., Any]:
        def is_own_call() -> bool:
            # The frame tells where the flag cannot: in a generator, a thread or a private function.
            caller = sys._getframe(1).f_back
            return inside.get() or (caller is not None and self.owns(caller.f_globals.get("__name__")))

        def wrapper(*args: Any, **kwargs: Any) -> Any:
            return function(*args, **kwargs) if is_own_call() else self.watch(function, kind, member, args, kwargs)

        async def async_wrapper(*args: Any, **kwargs: Any) -> Any:
            coroutine = function(*args, **kwargs) if is_own_call() else self.watch(function, kind, member, args, kwargs)
            return await coroutine

        chosen = functools.wraps(function)(async_wrapper if inspect.iscoroutinefunction(function) else wrapper)
        for name in ("cache_clear", "cache_info"):
            if hasattr(function, name):
                setattr(chosen, name, getattr(function, name))
        return chosen

    def watch(self, function: Callable[..., Any], kind: str, member: Member, args: Any, kwargs: Any) -> Any:
        token = inside.set(True)
        try:
            used: list[Origin] = []
            try:
                kind = self.kind_for(kind, member, args)
                arguments = self.arguments_of(self.library.members[kind], args, kwargs, used)
                # An awaitable runs on after its handler has returned, when the clock is no longer set.
                now = None if inspect.iscoroutinefunction(function) else frozen_time()
                call = Call(kind, encode(arguments), now and encode({**arguments, NOW: now}))
            except (LeftOut, Unsendable, RecursionError, ValueError) as error:
                self.left_out[kind][reason_for(error)] += 1
                result = function(*args, **kwargs)
                self.note_changes(member, used, None)
                return result
            self.calls[call] += 1
            tested = self.tested.setdefault(call, TestedCall(self.world, now))
            result = tested.run(function, *args, **kwargs)
            if result is NotImplemented:
                self.calls[call] -= 1
                self.left_out[kind]["it returned NotImplemented, which only Python has"] += 1
            else:
                self.order.append(call)
            self.note_changes(member, used, {kind: {name: each for name, each in arguments.items() if name != "self"}})
            made = args[0] if member.name == "__init__" else result
            try:
                self.origins.note_made(made, kind, arguments, used)
            except RecursionError:
                pass  # Calls that use the object are left out, and say so.
            if tested.mock or tested.effect or tested.read_clock:
                for origin in filter(None, [*used, self.origins.of(made)]):
                    origin.lost = "went through a call that had mocks or side effects"
            return followed(result, tested)
        finally:
            inside.reset(token)

    def note_changes(self, member: Member, used: list[Origin], step: Optional[dict[str, Any]]) -> None:
        only_looks = member.role == "property" or member.name in LOOKS
        try:
            self.origins.note_changes(used, step if member.role == "method" and not only_looks else None, only_looks)
        except RecursionError:
            pass  # The object counts as changed from outside.

    def kind_for(self, kind: str, member: Member, args: Any) -> str:
        """One wrapper serves every class that inherits it, so the kind goes by the class of the call."""
        if member.role in ("function", "staticmethod") or not args:
            return kind
        cls = args[0] if member.role == "classmethod" or member.name == "__new__" else type(args[0])
        for base in cls.__mro__ if member.role in ("method", "property") else [cls]:
            if base in self.library.classes:
                found = self.library.classes[base] + ("" if member.role == "constructor" else f".{member.name}")
                if found in self.library.members and self.library.members[found].function is member.function:
                    return found
        raise LeftOut("it was called for a class that is not a public one of the library")

    def arguments_of(self, member: Member, args: Any, kwargs: Any, used: list[Origin]) -> dict[str, Any]:
        try:
            bound = member.signature.bind(*args[1 if member.role in ("constructor", "classmethod") else 0 :], **kwargs)
        except TypeError:
            raise LeftOut("the arguments do not fit its parameters") from None
        arguments = {}
        for name, value in bound.arguments.items():
            is_rest = member.signature.parameters[name].kind is inspect.Parameter.VAR_POSITIONAL
            arguments[name] = self.origins.write(list(value) if is_rest else value, used)
        if member.name in PYTHONS_OWN:
            raise LeftOut("its result means something only in Python")
        return arguments


def followed(result: Any, tested: TestedCall) -> Any:
    """A coroutine or a generator does its work after the call has returned."""
    if inspect.iscoroutine(result):
        return tested.wait(result)
    # One that `types.coroutine` made must stay awaitable.
    return steps_of(result, tested) if inspect.isgenerator(result) and not inspect.isawaitable(result) else result


def steps_of(generator: Generator[Any, Any, Any], tested: TestedCall) -> Generator[Any, Any, Any]:
    resume, given = generator.send, None
    while True:
        try:
            item = tested.run(resume, given)
        except StopIteration as end:
            return end.value
        try:
            resume, given = generator.send, (yield item)
        except BaseException as error:
            resume, given = generator.throw, error


def reason_for(error: Exception) -> str:
    if isinstance(error, Unsendable):
        return f"JSON cannot hold {error.what}"
    return "an argument contains itself, or nests too deeply" if isinstance(error, RecursionError) else str(error)
