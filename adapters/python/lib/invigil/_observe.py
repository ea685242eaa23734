"""Follows a call into its tasks and threads, and notes or prevents its side effects."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from functools import cache, partial, wraps
from types import FrameType
from typing import Any, Optional

from ._effects import EVENTS, NAMES_IN_C, effect_of_builtin, effect_of_event, holds_files

WATCHED_EVENTS = {*EVENTS, "open", "sqlite3.connect"}
# An event loop talks to itself through a pair of sockets, and `weakref` tidies up at the exit.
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
        if frame.f_code.co_name in PLUMBING or frame.f_globals.get("__name__") == "weakref":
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
            observation.acts(effect)


def audit(event: str, args: tuple[Any, ...]) -> None:
    if event not in WATCHED_EVENTS or (observation := current.get()) is None:
        return
    effect, frame = effect_of_event(event, args), sys._getframe(1)
    if effect is None and event == "open":
        observation.reads(args[0], frame)
    elif effect is not None and observation.is_own(frame):
        observation.acts(effect)


def start_observing() -> None:
    """Call it after importing a library, which may have opened files."""
    global has_open_files
    has_open_files = holds_files()
    install_hooks()


@cache
def install_hooks() -> None:
    from concurrent.futures import ThreadPoolExecutor

    start, submit = threading.Thread.start, ThreadPoolExecutor.submit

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

    threading.Thread.start, ThreadPoolExecutor.submit = start_observed, submit_observed
    sys.addaudithook(audit)
