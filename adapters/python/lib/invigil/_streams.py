"""Keeps the protocol's streams away from the library."""

import os
import sys
from functools import cache
from typing import BinaryIO, NoReturn


@cache
def take_stdout() -> BinaryIO:
    """A private copy of stdout. Whatever else is printed, by C extensions too, goes to stderr from here on."""
    answers = open(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout.flush()
    sys.stdout = sys.stderr
    return answers


def open_requests() -> BinaryIO:
    """Run by hand, a last argument that ends in .jsonl is read in place of stdin, which is left to a debugger."""
    if "INVIGIL_PROTOCOL" not in os.environ and sys.argv[-1].lower().endswith((".jsonl", ".ndjson")):
        return open(sys.argv[-1], "rb")
    # A library or a child process that reads stdin must not swallow requests.
    requests = open(os.dup(0), "rb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return requests


def stop(message: str) -> NoReturn:
    print(f"The adapter stops: {message}", file=sys.stderr)
    sys.exit(2)
