"""Makes captured calls in fresh processes, in which no side effect can happen. src/commands/capture/python.ts asks."""

import asyncio
import importlib
import inspect
import json
import multiprocessing
import os
import sys
from collections.abc import Callable, Sequence
from functools import cache
from hashlib import sha256
from typing import Any

from ._clock import NOW, prepare_clock
from ._observe import SideEffect
from ._replay import STRICT, FailedSetting, kinds_of
from ._streams import open_requests, take_stdout
from ._values import decode, encode

CAN_FORK = sys.platform == "linux"
SECONDS_PER_CALL = 30

Call = Sequence[str]
"""A kind and an input's line."""
Outcome = dict[str, Any]
"""As in src/commands/capture/rehearsal.ts."""


def serve_trials(module_name: str) -> None:
    """Each line of stdin is a list of calls, and gets a line with their outcomes."""
    answers = take_stdout()
    for line in open_requests():
        answers.write(f"{json.dumps(try_calls(module_name, json.loads(line)))}\n".encode())
        answers.flush()
    os._exit(0)


@cache
def handlers_of(module_name: str) -> dict[str, Callable[[Any], Any]]:
    return kinds_of(importlib.import_module(module_name))


def try_calls(module_name: str, calls: Sequence[Call]) -> list[Outcome]:
    """The outcome of each call, in order. The list ends early at one that has no answer and no effect."""
    if CAN_FORK:
        handlers_of(module_name)
        if any(f'"{NOW}":' in line for _, line in calls):
            prepare_clock()
    context = multiprocessing.get_context("fork" if CAN_FORK else "spawn")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=make_calls, args=(module_name, calls, sender))
    process.start()
    sender.close()
    outcomes: list[Outcome] = []
    try:
        while len(outcomes) < len(calls) and receiver.poll(SECONDS_PER_CALL):
            outcomes.append(receiver.recv())
    except (EOFError, OSError):
        pass
    finally:
        process.kill()
        process.join()
        receiver.close()
    return outcomes if len(outcomes) == len(calls) else [*outcomes, {}]


def make_calls(module_name: str, calls: Sequence[Call], sender: Any) -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    handlers = handlers_of(module_name)
    for kind, line in calls:
        sender.send(outcome_of(handlers.get(kind), decode(line, True)))
    os._exit(0)


def outcome_of(handler: Any, given: Any) -> Outcome:
    try:
        value = handler({**given, STRICT: True})
        value = asyncio.run(value) if inspect.iscoroutine(value) else value
        text = repr(value) if isinstance(value, (bytes, bytearray)) else encode(value, "strings")
    except SideEffect as error:
        return {"effect": error.effect}
    except FailedSetting:
        return {}
    except BaseException as error:
        value, text = None, type(error).__name__
    return {"answer": sha256(text.encode()).hexdigest(), "hasCollection": has_list(value)}


def has_list(value: Any) -> bool:
    return isinstance(value, list) or (isinstance(value, dict) and any(map(has_list, value.values())))
