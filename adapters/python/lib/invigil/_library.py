"""Finds the public functions, constructors, methods and properties of a module or package, and names each as a kind."""

import importlib
import inspect
import re
from collections.abc import Callable, Iterator
from enum import Enum
from functools import cached_property
from types import ModuleType
from typing import Any, Literal, NamedTuple, Optional

from ._observe import Guard, SideEffect, start_observing
from ._signature import signature_of

TESTS = re.compile(r"tests?|test_.*|.*_test|conftest")
# The special methods that stand for an operation. The others are how Python builds, copies and inspects objects.
OPERATIONS = re.compile(
    r"__(str|repr|hash|bool|int|float|len|iter|next|reversed|contains|call|(get|set|del)item|eq|ne|lt|le|gt|ge"
    r"|neg|pos|abs|invert|round|[ri]?(add|sub|mul|matmul|truediv|floordiv|mod|pow|and|or|xor|lshift|rshift))__"
)

Role = Literal["function", "constructor", "method", "classmethod", "staticmethod", "property"]


class Member(NamedTuple):
    role: Role
    holder: Any
    """The module or the public class through which it is reached. A base class may be what defines it."""
    name: str
    function: Callable[..., Any]
    signature: inspect.Signature
    """Of an input: the object of a method is `self`, and a constructor or a class method has no first parameter."""


class Library:
    def __init__(self, root: ModuleType) -> None:
        self.name = root.__name__
        self.members: dict[str, Member] = {}
        self.classes: dict[type, str] = {}
        self.constants: dict[str, Enum] = {}
        self.unwatched: dict[str, str] = {}
        """For each public name that has no kind, the reason."""
        seen: dict[int, Any] = {}
        start_observing()
        # What has several names gets the one nearest to the top.
        for module in sorted(self.modules_in(root), key=lambda each: each.__name__.count(".")):
            for name, value in list(vars(module).items()):
                if name.startswith("_") or id(value) in seen or not self.is_offered(module, name, value):
                    continue
                seen[id(value)] = value
                kind = f"{module.__name__}.{name}"[len(self.name) + 1 :]
                if not isinstance(value, type):
                    self.add(kind, "function", module, name, value)
                elif issubclass(value, Enum):
                    self.constants.update({f"{kind}.{each.name}": each for each in value})
                elif issubclass(value, BaseException) or is_type_hint(value):
                    continue
                elif self.owns(value.__module__):
                    self.add_class(kind, value)
                else:
                    self.unwatched[kind] = f"it is a class of {value.__module__}"

    def owns(self, module: Any) -> bool:
        """Whether a module of this name is a part of the library. Tests that lie inside a package are not."""
        if not isinstance(module, str) or not f"{module}.".startswith(f"{self.name}."):
            return False
        return not any(TESTS.fullmatch(part) for part in module[len(self.name) + 1 :].split("."))

    def modules_in(self, module: ModuleType) -> Iterator[ModuleType]:
        # Every adapter loads this file, and few need this.
        import pkgutil

        yield module
        for _, part, _ in pkgutil.iter_modules(getattr(module, "__path__", [])):
            name = f"{module.__name__}.{part}"
            if part.startswith("_") or not self.owns(name):
                continue
            try:
                # Nobody asked for this import, and the module may be a script.
                inner = Guard(self.owns).run(importlib.import_module, name)
            except SideEffect as error:
                self.unwatched[name[len(self.name) + 1 :]] = f"importing it {error.effect}"
            except (Exception, SystemExit) as error:
                self.unwatched[name[len(self.name) + 1 :]] = f"cannot be imported: {type(error).__name__}: {error}"
            else:
                yield from self.modules_in(inner)

    def is_offered(self, module: ModuleType, name: str, value: Any) -> bool:
        if not isinstance(value, type) and not inspect.isroutine(value):
            return False
        home = getattr(value, "__module__", None)
        if home == module.__name__:
            return True
        if hasattr(module, "__all__"):
            return name in module.__all__
        # What is imported from a public neighbour stays that neighbour's.
        return self.owns(home) and (home.startswith(f"{module.__name__}.") or "._" in home[len(self.name) :])

    def add_class(self, kind: str, cls: type) -> None:
        self.classes[cls] = kind
        maker = "__new__" if cls.__init__ is object.__init__ and cls.__new__ is not object.__new__ else "__init__"
        if getattr(cls, maker) is object.__init__:
            self.members[kind] = Member("constructor", cls, maker, object.__init__, inspect.Signature())
        elif inspect.isfunction(getattr(cls, maker)):
            self.add(kind, "constructor", cls, maker, getattr(cls, maker))
        else:
            self.unwatched[kind] = "its constructor is not written in Python"
        for name in dir(cls):
            base = definer_of(cls, name)
            if name.startswith("_") and not OPERATIONS.fullmatch(name):
                continue
            if base is not cls and not self.owns(base.__module__):
                continue
            role, function = role_of(vars(base).get(name))
            if role is not None:
                self.add(f"{kind}.{name}", role, cls, name, function)

    def add(self, kind: str, role: Role, holder: Any, name: str, function: Callable[..., Any]) -> None:
        try:
            parameters = list(signature_of(function).parameters.values())
            if role not in ("function", "staticmethod"):
                own = [inspect.Parameter("self", inspect.Parameter.POSITIONAL_ONLY)]
                is_named = parameters and parameters[0].kind is not inspect.Parameter.VAR_POSITIONAL
                parameters = (own if role in ("method", "property") else []) + parameters[1 if is_named else 0 :]
            self.members[kind] = Member(role, holder, name, function, inspect.Signature(parameters))
        except (TypeError, ValueError):
            self.unwatched[kind] = "Python does not know the names of its parameters"


def is_type_hint(cls: type) -> bool:
    """A Protocol or a TypedDict, which has no objects of its own."""
    return bool(getattr(cls, "_is_protocol", False)) or (issubclass(cls, dict) and hasattr(cls, "__total__"))


def definer_of(cls: type, name: str) -> type:
    return next((base for base in cls.__mro__ if name in vars(base)), object)


def role_of(attribute: Any) -> tuple[Optional[Role], Any]:
    if isinstance(attribute, property):
        return "property", attribute.fget
    if isinstance(attribute, cached_property):
        return "property", attribute.func
    if isinstance(attribute, (classmethod, staticmethod)):
        return "classmethod" if isinstance(attribute, classmethod) else "staticmethod", attribute.__func__
    # A method under `functools.cache` is not a function, but wraps one.
    is_method = inspect.isroutine(attribute) and callable(attribute) and inspect.isfunction(inspect.unwrap(attribute))
    return "method" if is_method else None, attribute
