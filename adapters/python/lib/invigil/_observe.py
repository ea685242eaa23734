"""Follows a call into its tasks and threads, and notes or prevents its side effects."""

import sys
import threading
import weakref
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from functools import cache, partial, wraps
from types import FrameType
from typing import Any, Optional

from ._effects import EVENTS, LATER, NAMES_IN_C, effect_of_builtin, effect_of_event, holds_files

WATCHED_EVENTS = {*EVENTS, "open", "sqlite3.connect"}
# An event loop talks to itself through a pair of sockets.
PLUMBING = ("socketpair", "_fallback_socketpair", "_write_to_self")


class SideEffect(BaseException):
    """A call was stopped before it could act. This is not an `Exception`, so `refuses` cannot make it a refusal."""

    def __init__(self, effect: str) -> None:
        super().__init__(f"it {effect}. kinds_of stops that: to allow it, give this kind a handler of your own")
        self.effect = effect


class Observation:
    """Notes the first side effect of the code that it runs."""

    # What these do on the library's behalf, such as writing a cache of bytecode, is not the library's effect.
    bystanders: tuple[str, ...] = ("importlib._bootstrap", "_frozen_importlib")

    def __init__(self, owns: Callable[[Any], bool]) -> None:
        self.owns = owns
        self.effect: Optional[str] = None

    def run(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        token = self.begin()
        try:
            return function(*args, **kwargs)
        finally:
            self.end(token)

    async def wait(self, awaitable: Any) -> Any:
        token = self.begin()
        try:
            return await awaitable
        finally:
            self.end(token)

    def begin(self) -> Any:
        if profiling.depth == 0:
            profiling.before = sys.getprofile()
        profiling.depth += 1
        sys.setprofile(profile)
        return current.set(self)

    def end(self, token: Any) -> None:
        profiling.depth -= 1
        if profiling.depth == 0:
            sys.setprofile(profiling.before if callable(profiling.before) else None)
        try:
            current.reset(token)
        except ValueError:
            pass  # A coroutine that was abandoned is closed in another context.

    def entered(self, frame: FrameType) -> None:
        """A Python function has begun."""

    def reads(self, path: Any, frame: FrameType) -> None:
        """A file is about to be opened for reading."""

    def acts(self, effect: str) -> None:
        self.effect = self.effect or effect

    def is_own(self, frame: FrameType) -> bool:
        """Whether the library is what does the work of this frame."""
        if frame.f_code.co_name in PLUMBING:
            return False
        for each in stack_from(frame):
            module = each.f_globals.get("__name__")
            if self.owns(module):
                break
            if str(module).startswith(self.bystanders):
                return False
        return True


class Guard(Observation):
    """Stops the code at each side effect, before it happens."""

    def acts(self, effect: str) -> None:
        super().acts(effect)
        raise SideEffect(effect)

    def end(self, token: Any) -> None:
        super().end(token)
        # The library may have caught the first one, or met it in another thread.
        if self.effect is not None:
            raise SideEffect(self.effect) from None


class Profiling(threading.local):
    depth = 0
    before: Any = None


current: ContextVar[Optional[Observation]] = ContextVar("current", default=None)
profiling = Profiling()
has_open_files = False
guarded: list[Callable[[Any], bool]] = []
"""The libraries whose objects may not act as they are freed, which may be long after their call."""


def stack_from(frame: Optional[FrameType]) -> Iterator[FrameType]:
    while frame is not None:
        yield frame
        frame = frame.f_back


def profile(frame: FrameType, event: str, function: Any) -> None:
    if event == "call":
        observation = current.get()
        if observation is not None:
            observation.entered(frame)
    elif event == "c_call" and function.__name__ in NAMES_IN_C:
        observation = current.get()
        effect = observation and effect_of_builtin(function, has_open_files)
        if effect and observation.is_own(frame):
            try:
                observation.acts(effect)
            except SideEffect:
                resume_profiling_in(frame)
                raise


def resume_profiling_in(frame: FrameType) -> None:
    """Python turns off a profiler that raises, but the code's `finally` blocks are still to run."""
    tracer, local = sys.gettrace(), frame.f_trace

    def resume(*_: Any) -> Any:
        sys.setprofile(profile)
        sys.settrace(tracer)
        return local

    frame.f_trace = resume
    sys.settrace(resume)


def audit(event: str, args: tuple[Any, ...]) -> None:
    if event not in WATCHED_EVENTS:
        return
    frame = sys._getframe().f_back
    observation = current.get() or guard_of_finalizer(frame)
    if observation is None or frame is None:
        return
    effect = effect_of_event(event, args)
    if effect is None and event == "open":
        observation.reads(args[0], frame)
    elif effect is not None and observation.is_own(frame):
        observation.acts(effect)


def guard_of_finalizer(frame: Optional[FrameType]) -> Optional[Guard]:
    stack = stack_from(frame if guarded else None)
    modules = (each.f_globals.get("__name__") for each in stack if each.f_code.co_name == "__del__")
    return next((Guard(owns) for module in modules for owns in guarded if owns(module)), None)


def start_observing() -> None:
    """Call it after importing a library, which may have opened files."""
    global has_open_files
    has_open_files = holds_files()
    install_hooks()


@cache
def install_hooks() -> None:
    from concurrent.futures import ThreadPoolExecutor

    start, submit, finalize = threading.Thread.start, ThreadPoolExecutor.submit, weakref.finalize.__init__

    @wraps(start)
    def start_observed(thread: threading.Thread) -> None:
        observation = current.get()
        if observation is not None:
            thread.run = partial(observation.run, thread.run)
        start(thread)

    @wraps(submit)
    def submit_observed(pool: Any, work: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        observation = current.get()
        # A thread that the pool starts now will serve other callers too.
        token = current.set(None)
        try:
            return submit(pool, work if observation is None else partial(observation.run, work), *args, **kwargs)
        finally:
            current.reset(token)

    @wraps(finalize)
    def finalize_observed(*args: Any, **kwargs: Any) -> None:
        observation = current.get()
        if observation is not None and observation.is_own(sys._getframe(1)):
            observation.acts(LATER)
        finalize(*args, **kwargs)

    weakref.finalize.__init__ = finalize_observed
    threading.Thread.start, ThreadPoolExecutor.submit = start_observed, submit_observed
    sys.addaudithook(audit)
