"""Turns a request into the line that answers it."""

import traceback
from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ._handler import Context, Refusal, Skip, Unbuilt
from ._refuses import is_refusal
from ._signature import signature_of
from ._values import encode

ECHO = "invigil.echo"


def fault(message: str) -> str:
    return f'"fault":{encode(message)}'


def stack_of(error: BaseException) -> str:
    """The error comes first, since a view may show only the first line."""
    headline = "".join(traceback.format_exception_only(type(error), error))
    frames = traceback.format_tb(error.__traceback__ and error.__traceback__.tb_next)
    return (headline + "".join(reversed(frames))).rstrip()


def arity_of(handler: Callable[..., Any]) -> int:
    """1 for the input alone, 2 with the context, or 0 if it takes neither.

    An optional parameter never gets the context, so that a library's own function can be a handler.
    """
    try:
        signature = signature_of(handler)
    except (TypeError, ValueError):
        # Many functions that are written in C have no signature.
        return 1
    for count in (1, 2):
        try:
            signature.bind(*[None] * count)
            return count
        except TypeError:
            continue
    return 0


class Responder:
    def __init__(
        self, kinds: Mapping[str, Any], refuses: Sequence[Any], non_finite: str, wait: Callable[[Any], Any]
    ) -> None:
        self.kinds = {**kinds, ECHO: lambda given: given}
        self.arities: dict[str, int] = {}
        self.refuses, self.non_finite, self.wait = refuses, non_finite, wait

    def answer(self, request: dict[str, Any], context: Context) -> str:
        return f'{{"id":{request["id"]},{self.outcome(request, context)}}}\n'

    def outcome(self, request: dict[str, Any], context: Context) -> str:
        kind = context.kind
        if kind not in self.kinds:
            return fault(f'unknown kind "{kind}"')
        handler = self.kinds[kind]
        if kind not in self.arities:
            self.arities[kind] = arity_of(handler) if callable(handler) else 0
        # Calling it would raise a TypeError, which `refuses` may name.
        if self.arities[kind] == 0:
            return fault(f'the handler of "{kind}" is not a function of (input) or (input, context)')
        given = b64decode(request["inputBase64"]) if "inputBase64" in request else request.get("input")
        try:
            value = self.wait(handler(*(given, context)[: self.arities[kind]]))
        except (SystemExit, KeyboardInterrupt):
            raise
        # A cancelled task and a panic in a Rust extension do not derive from `Exception`.
        except BaseException as error:
            return self.error_member(error)
        try:
            if isinstance(value, (bytes, bytearray, memoryview)):
                return f'"valueBase64":"{b64encode(bytes(value)).decode()}"'
            return f'"value":{encode(value, self.non_finite)}'
        except Exception as error:
            return fault(f"the handler's result cannot be sent: {error}")

    def error_member(self, raised: BaseException) -> str:
        error = raised.error if isinstance(raised, Unbuilt) else raised
        if isinstance(error, Skip):
            return f'"skip":{encode(str(error.gap))}'
        try:
            if not isinstance(error, Refusal) and not is_refusal(error, self.refuses, self.wait):
                return fault(stack_of(error))
        except Exception as bug:
            return fault(f"the test in refuses raised: {bug!r}\nIt was given: {stack_of(error)}")
        if isinstance(raised, Unbuilt):
            return f'"value":{encode({"invigil.unbuilt": raised.kind})}'
        try:
            name, data = (error.name, error.data) if isinstance(error, Refusal) else (type(error).__name__, None)
            refusal = {"name": str(name), "message": str(error), **({} if data is None else {"data": data})}
            return f'"error":{encode(refusal, self.non_finite)}'
        except Exception as cause:
            return fault(f"the refusal cannot be sent: {cause}")
