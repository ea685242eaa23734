"""Tells whether a call runs on what its tests have put in place, however they put it there."""

import dis
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from inspect import CO_OPTIMIZED
from types import CodeType, FrameType, ModuleType
from typing import Any, NamedTuple, Optional

from ._clock import FREEZER, frozen_time, is_freezers
from ._effects import effect_of_calling
from ._library import TESTS
from ._observe import Observation, stack_from

STANDARD = getattr(sys, "stdlib_module_names", ())
NEVER_REAL = ("unittest.mock", "mock.mock", "__main__")
READS_VARIABLE = type(os.environ).__getitem__.__code__
# The tests may replace these with mocks too.
getcwd, realpath = os.getcwd, os.path.realpath


class Binding(NamedTuple):
    """A name that some code uses, with the value that it had before the tests."""

    namespace: dict[str, Any]
    name: str
    value: Any


class Uses(NamedTuple):
    code: CodeType
    """Kept so that no other gets its id."""
    bindings: list[Binding]
    effect: Optional[str]


class World:
    """What the library can reach once it is imported, before any test has run."""

    def __init__(self, owns: Callable[[Any], bool]) -> None:
        self.owns = owns
        modules = [each for each in list(sys.modules.values()) if type(each) is ModuleType]
        self.namespaces = {id(vars(each)): (vars(each), dict(vars(each))) for each in modules}
        self.packages = {name.partition(".")[0] for name in sys.modules}
        self.variables, self.folder = dict(os.environ), getcwd()
        self.temporary = os.path.join(realpath(tempfile.gettempdir()), "")
        self.code_folders = tuple(os.path.join(realpath(each), "") for each in sys.path)
        self.assigned: set[tuple[int, str]] = set()
        """The globals that their own module's functions set."""
        self.uses: dict[int, Uses] = {}

    def is_real(self, frame: FrameType) -> bool:
        """Whether this is code that the library would run without its tests."""
        module = frame.f_globals.get("__name__")
        if module in NEVER_REAL:
            return False
        # Generated code, such as a template's, is of no module.
        if self.owns(module) or module not in sys.modules:
            return True
        package, *inner = module.split(".")
        if any(map(TESTS.fullmatch, inner)):
            return False
        # A function may import a package for itself.
        caller = frame.f_back and self.uses.get(id(frame.f_back.f_code))
        named = [name.partition(".")[0] for name in caller.code.co_names] if caller else []
        if package in named or frame.f_code.co_name == "<module>":
            self.packages.add(package)
        return package in self.packages or package in STANDARD

    def uses_of(self, frame: FrameType, code: CodeType) -> Uses:
        module = frame.f_globals.get("__name__")
        is_library = self.owns(module)
        is_standard = not is_library and str(module).partition(".")[0] in (*STANDARD, __package__)
        # A module's own body is still making its names.
        bindings = [] if is_standard or not code.co_flags & CO_OPTIMIZED else list(self.bindings_in(code, frame))
        effects = (effect_of_calling(each.value) for each in bindings if is_library)
        self.uses[id(code)] = Uses(code, bindings, next(filter(None, effects), None))
        return self.uses[id(code)]

    def bindings_in(self, code: CodeType, frame: FrameType) -> Iterator[Binding]:
        """The globals that the code reads, and the members of modules, as in `os.path.exists`."""
        imported: dict[str, Any] = {}
        value = module = None
        for step in dis.get_instructions(code):
            # An instruction may name two locals, of which the second is what comes next.
            name = step.argval[-1] if "FAST" in step.opname and isinstance(step.argval, tuple) else step.argval
            holder = module if step.opname == "IMPORT_FROM" else value
            if step.opname == "LOAD_GLOBAL":
                namespace = frame.f_globals if name in self.before(frame.f_globals) else frame.f_builtins
            elif step.opname in ("LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM") and type(holder) is ModuleType:
                namespace = vars(holder)
            else:
                if step.opname == "STORE_GLOBAL":
                    self.assigned.add((id(frame.f_globals), name))
                elif step.opname == "IMPORT_NAME":
                    module = imported[name] = sys.modules.get(name)
                if step.opname != "EXTENDED_ARG":
                    value = imported.get(name) if "FAST" in step.opname or "DEREF" in step.opname else None
                continue
            before = self.before(namespace)
            value = before.get(name)
            # Other modules' data, such as `sys.stdout`, changes under any test runner.
            if name in before and (callable(value) or type(value) is ModuleType or self.owns(before.get("__name__"))):
                yield Binding(namespace, name, value)

    def before(self, namespace: dict[str, Any]) -> dict[str, Any]:
        """A module that is imported later is taken as it is when the library first uses it."""
        if id(namespace) not in self.namespaces:
            self.namespaces[id(namespace)] = (namespace, dict(namespace))
        return self.namespaces[id(namespace)][1]

    def is_of_tests(self, path: Any) -> bool:
        """Whether a file is found only through the tests' working folder, or is a temporary one."""
        if isinstance(path, int):
            return False
        path = os.fsdecode(path)
        if not os.path.isabs(path):
            return getcwd() != self.folder
        return realpath(path).startswith(self.temporary) and not realpath(path).startswith(self.code_folders)


class TestedCall(Observation):
    """What the tests' calls with one input did. It stops nothing."""

    # A test runner collects logs and warnings, with code and files of its own.
    bystanders = (*Observation.bystanders, "logging", "warnings", "_py_warnings")

    def __init__(self, world: World, now: Optional[dict[str, Any]]) -> None:
        """`now` is the time of a frozen clock, if an input can hold it."""
        super().__init__(world.owns)
        self.world, self.now = world, now
        self.read_clock = False
        if now is not None:
            self.bystanders = (*self.bystanders, FREEZER)
        self.mock: Optional[str] = None

    def entered(self, frame: FrameType) -> None:
        world, code = self.world, frame.f_code
        if self.now is not None and frame.f_globals.get("__name__") == FREEZER:
            callers = (each for each in stack_from(frame) if each.f_globals.get("__name__") != FREEZER)
            if code.co_name == "get_current_time" and self.is_own(next(callers)):
                self.read_clock = True
                if frozen_time() != self.now:
                    self.found("the tests moved the clock while it ran", frame)
            return None
        uses = world.uses.get(id(code))
        if uses is None:
            if not world.is_real(frame):
                return self.found("it ran a mock, or other code of the tests", frame)
            uses = world.uses_of(frame, code)
        if uses.effect is not None:
            self.acts(uses.effect)
        for namespace, name, value in uses.bindings:
            current = namespace.get(name)
            if current is value or (id(namespace), name) in world.assigned:
                continue
            if self.now is None or not is_freezers(current):
                self.found(f"the tests had replaced {namespace.get('__name__')}.{name}", frame)
        if code is READS_VARIABLE:
            name = frame.f_locals["key"]
            if isinstance(name, str) and os.environ.get(name) != world.variables.get(name):
                self.found("it read an environment variable that the tests had set", frame)

    def reads(self, path: Any, frame: FrameType) -> None:
        if self.is_own(frame) and self.world.is_of_tests(path):
            self.found("it read a file that the tests had set up", frame)

    def found(self, mock: str, frame: FrameType) -> None:
        if self.mock is None and self.is_own(frame):
            self.mock = mock
