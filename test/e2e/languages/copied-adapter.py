"""An Invigil adapter: it reads a request from each line, calls your library, and writes the answer."""

import json
import os
import sys
import traceback
from base64 import b64decode, b64encode
from collections.abc import Callable
from decimal import Decimal
from typing import Any

# ---- Your code. ----

GREETING = {"invigil": 1, "name": "my-library", "version": "0.1.0"}


def slugify(text: str, state: dict[str, Any]) -> str:
    if not text.strip():
        raise Refusal("EmptyInput", "there is nothing to make a slug of")
    return "-".join(text.lower().split())


def count(step: dict[str, int], state: dict[str, Any]) -> int:
    state["total"] = step["start"] if "start" in step else state["total"] + step["add"]
    return state["total"]


# One function for each kind of case. It gets the input and a dict that lasts through a conversation's turns.
# Input that is not text comes as bytes, and bytes may be returned.
KINDS: dict[str, Callable[[Any, dict[str, Any]], Any]] = {"slugify": slugify, "count": count}

# ---- The protocol. Nothing below needs to change. ----


class Refusal(Exception):
    """Raise this where your library rejects the input. Any other exception is a fault, which never passes."""

    def __init__(self, name: str, message: str) -> None:
        super().__init__(message)
        self.name = name


class Skip(Exception):
    """Raise Skip("gap-id") for what your library does not implement."""


class Float(float):
    """A float that is written back as it was spelt. Decimal(number.text) is its exact value."""

    def __init__(self, text: str) -> None:
        self.text = str(text)


def encode(value: Any) -> str:
    if isinstance(value, dict):
        if not all(isinstance(name, str) for name in value):
            raise TypeError("JSON cannot hold a key that is not a str")
        return "{" + ",".join([f"{json.dumps(name)}:{encode(item)}" for name, item in value.items()]) + "}"
    if isinstance(value, (list, tuple)):
        return "[" + ",".join([encode(item) for item in value]) + "]"
    if isinstance(value, Float):
        return value.text
    if isinstance(value, Decimal) and value.is_finite():
        return str(value)
    return json.dumps(value, allow_nan=False)


def answer(request: dict[str, Any], state: dict[str, Any]) -> str:
    """The line that answers a request."""
    head = {"id": request["id"]}
    handle = (lambda given, _: given) if request["kind"] == "invigil.echo" else KINDS.get(request["kind"])
    if handle is None:
        return encode(head | {"fault": f"unknown kind {request['kind']}"})
    try:
        value = handle(b64decode(request["inputBase64"]) if "inputBase64" in request else request.get("input"), state)
        if isinstance(value, bytes):
            return encode(head | {"valueBase64": b64encode(value).decode()})
        return encode(head | {"value": value})
    except Refusal as refusal:
        return encode(head | {"error": {"name": refusal.name, "message": str(refusal)}})
    except Skip as skip:
        return encode(head | {"skip": str(skip)})
    except Exception as bug:
        traceback.print_exc()
        return encode(head | {"fault": f"{type(bug).__name__}: {bug}"})


def main() -> None:
    if os.environ.get("INVIGIL_PROTOCOL", "1") != "1":
        sys.exit(f"This adapter speaks protocol 1, not {os.environ['INVIGIL_PROTOCOL']}.")
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)

    # Answers get a private copy of stdout. Whatever else is printed, by C extensions too, goes to stderr.
    answers = open(os.dup(1), "w", encoding="utf-8", buffering=1)
    os.dup2(2, 1)
    sys.stdout = sys.stderr

    # No int is -0, so that one is read as a float.
    decoder = json.JSONDecoder(parse_float=Float, parse_int=lambda text: Float(text) if text == "-0" else int(text))
    conversations: dict[int, dict[str, Any]] = {}
    print(encode(GREETING), file=answers)
    # Requests from a file leave stdin to a debugger.
    with open(sys.argv[-1] if len(sys.argv) > 1 else 0, encoding="utf-8-sig") as lines:
        for line in filter(str.strip, lines):
            request = decoder.decode(line)
            state = conversations.pop(request.get("conversation"), {})
            print(answer(request, state), file=answers)
            if "conversation" in request and not request.get("last"):
                conversations[request["conversation"]] = state


if __name__ == "__main__":
    main()
