"""Checks the options, greets, and reads requests."""

import os
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from types import ModuleType
from typing import Any, Literal, NoReturn, Optional, Union

from ._handler import Context
from ._refuses import is_recognizer
from ._respond import ECHO, Responder
from ._schedule import Scheduler
from ._streams import open_requests, stop, take_stdout
from ._values import Unsendable, decode, encode

PROTOCOL = 1
# How long a thread that the library left running may delay the exit, in seconds.
LINGER = 0.5

Recognizer = Union[type[BaseException], Callable[[Any], Any]]


def serve(
    *,
    name: str,
    kinds: Union[Mapping[str, Callable[..., Any]], ModuleType],
    version: Optional[str] = None,
    features: Optional[Sequence[str]] = None,
    info: Any = None,
    refuses: Union[Recognizer, Sequence[Recognizer], None] = None,
    numbers: Literal["exact", "native"] = "exact",
    non_finite: Literal["fault", "strings"] = "fault",
    concurrency: int = 1,
) -> NoReturn:
    """Makes this process a subject: greets, answers each request on stdin, and exits when it ends.

    `kinds` has a handler for each kind: a function of `(input)` or `(input, context)`, which may be async.
    `refuses` is the library's error class, a list of them, or a test: an error that fits is a refusal under its name.
    `numbers="exact"` hands over a `JsonNumber` wherever a float would change a number's value or spelling.
    `non_finite="strings"` sends NaN and the infinities as "NaN", "Infinity" and "-Infinity".
    `concurrency` is how many handlers may run at once.
    """
    handlers = vars(kinds) if isinstance(kinds, ModuleType) else kinds
    recognizers = [] if refuses is None else refuses if isinstance(refuses, (list, tuple)) else [refuses]
    are_texts = isinstance(features, (list, tuple)) and all(isinstance(each, str) for each in features)
    for option, value, holds, wanted in [
        ("name", name, isinstance(name, str) and name != "", "text that is not empty"),
        ("kinds", kinds, isinstance(handlers, Mapping), "a dict with a function for each kind"),
        ("version", version, version is None or isinstance(version, str), "text"),
        ("features", features, features is None or are_texts, "a list of texts"),
        ("refuses", refuses, all(map(is_recognizer, recognizers)), "an error class, a list of them, or a function"),
        ("numbers", numbers, numbers in ("exact", "native"), '"exact" or "native"'),
        ("non_finite", non_finite, non_finite in ("fault", "strings"), '"fault" or "strings"'),
        ("concurrency", concurrency, type(concurrency) is int and concurrency >= 1, "a whole number from 1"),
    ]:
        if not holds:
            stop(f"serve(): {option} must be {wanted}, not {value!r:.60}")
    if os.environ.get("INVIGIL_PROTOCOL", str(PROTOCOL)) != str(PROTOCOL):
        stop(f"it speaks protocol {PROTOCOL}, not {os.environ['INVIGIL_PROTOCOL']}")
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    members = {"invigil": PROTOCOL, "name": name, "version": version, "features": features, "info": info}
    members["concurrency"] = concurrency if concurrency > 1 else None
    try:
        greeting = encode({key: value for key, value in members.items() if value is not None})
    except Unsendable as error:
        stop(f"the greeting's info cannot be sent: {error}")

    answers, lock = take_stdout(), threading.Lock()
    scheduler = Scheduler(concurrency)
    responder = Responder(handlers, recognizers, non_finite, scheduler.wait)

    def write(line: str) -> None:
        with lock:
            answers.write(line.encode())
            answers.flush()

    def respond(request: dict[str, Any], context: Context) -> None:
        write(responder.answer(request, context))

    write(greeting + "\n")
    for request, context in read_requests(numbers == "exact"):
        scheduler.submit(partial(respond, request, context), request.get("conversation"), context.last)
    scheduler.finish()
    exit_promptly()


def read_requests(exact: bool) -> Iterator[tuple[dict[str, Any], Context]]:
    resources = os.environ.get("INVIGIL_RESOURCES")
    conversations: dict[int, Context] = {}
    try:
        for line in open_requests():
            text = line.decode().lstrip("\ufeff")
            if not text.strip():
                continue
            request = decode(text, exact)
            if not isinstance(request, dict) or "id" not in request or not isinstance(request.get("kind"), str):
                raise ValueError(f"{text.strip():.60} is not a request")
            if request["kind"] == ECHO and not exact:
                request = decode(text, True)
            earlier = conversations.pop(request.get("conversation"), None)
            context = Context(
                kind=request["kind"],
                now=request.get("now"),
                resources=resources,
                url=request.get("url"),
                folder=request.get("folder"),
                turn=earlier.turn + 1 if earlier else 0,
                last="conversation" not in request or bool(request.get("last")),
                state=earlier.state if earlier else {},
            )
            if not context.last:
                conversations[request["conversation"]] = context
            yield request, context
    except (OSError, ValueError, RecursionError) as error:
        stop(f"the requests cannot be read: {error}")


def exit_promptly() -> NoReturn:
    """An ordinary exit, so that coverage tools save their data, unless a thread of the library's holds it up."""

    def force() -> None:
        if any(not thread.daemon and thread is not threading.main_thread() for thread in threading.enumerate()):
            sys.stderr.flush()
            os._exit(0)

    timer = threading.Timer(LINGER, force)
    timer.daemon = True
    timer.start()
    sys.exit(0)
