"""What a handler is given, and what it may raise."""

from typing import Any, NamedTuple, Optional


class Refusal(Exception):
    """Raise one to say that the library refused the input. Any other exception is a fault, and never a pass."""

    def __init__(self, name: str, message: str = "", data: Any = None) -> None:
        """`data` is anything that JSON can hold, for a suite's `error` pattern to judge."""
        super().__init__(name, message, data)
        self.name, self.message, self.data = name, message, data

    def __str__(self) -> str:
        return str(self.message)


class Skip(Exception):
    """Raise one for a case that the library doesn't implement. It counts only if that gap covers the case."""

    def __init__(self, gap: str) -> None:
        super().__init__(gap)
        self.gap = gap


class Unbuilt(BaseException):
    """A call that builds an object of a captured input raised. src/adapter/captured/faults.ts explains it."""

    def __init__(self, kind: str, error: Exception) -> None:
        super().__init__(kind, error)
        self.kind, self.error = kind, error


class Context(NamedTuple):
    """The second argument of a handler that requires two."""

    kind: str
    now: Optional[str]
    """The time that the case sets (RFC 3339), if it does."""
    resources: Optional[str]
    """The folder of the suite's shared files, if it has any."""
    url: Optional[str]
    """The address of the case's scripted server, with no trailing slash, if it has one."""
    folder: Optional[str]
    """The case's own folder, if it has one."""
    turn: int
    """0 for a plain case or an opening, then 1, 2, …"""
    last: bool
    """True for a plain case and for a conversation's final turn."""
    state: dict[str, Any]
    """Empty at first, and kept from turn to turn of one conversation."""
