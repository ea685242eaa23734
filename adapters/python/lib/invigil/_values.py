"""JSON text to Python values and back, with no silent change."""

import json
import math
import re
import sys
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any, TypeVar

T = TypeVar("T")

NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?")
# Two frames for each level of the deepest value that the runner can be told to accept, and some to spare.
DEEP_STACK = 6000


class JsonNumber(float):
    """A float that is written back as it was spelt. `Decimal(number.text)` is its exact value."""

    def __init__(self, text: str) -> None:
        if not NUMBER.fullmatch(str(text)):
            raise TypeError(f"{text!r} is not a JSON number")
        self.text = str(text)


class NonFinite(float):
    """NaN or an infinity that a captured call returned. It is written as a tag, unless `serve` is to send strings."""


class Unsendable(Exception):
    """JSON cannot hold some part of a value."""

    def __init__(self, what: str) -> None:
        self.what = what
        self.path: list[Any] = []

    def __str__(self) -> str:
        steps = [str(step).replace("~", "~0").replace("/", "~1") for step in self.path[:12]]
        return f"JSON cannot hold {self.what}" + (f" (at /{'/'.join(steps)})" if steps else "")


def read_float(text: str) -> float:
    number = float(text)
    return number if repr(number) == text else JsonNumber(text)


# An int cannot hold -0, so it is read as a float.
EXACT = json.JSONDecoder(parse_float=read_float, parse_int=lambda text: JsonNumber(text) if text == "-0" else int(text))
NATIVE = json.JSONDecoder()


def with_deep_stack(work: Callable[[], T]) -> T:
    """The limit is raised only for a moment, so that the library runs under its usual one."""
    try:
        return work()
    except RecursionError:
        limit = sys.getrecursionlimit()
        if limit >= DEEP_STACK:
            raise
    sys.setrecursionlimit(DEEP_STACK)
    try:
        return work()
    finally:
        sys.setrecursionlimit(limit)


def decode(text: str, exact: bool) -> Any:
    return with_deep_stack(lambda: (EXACT if exact else NATIVE).decode(text))


def encode(value: Any, non_finite: str = "fault") -> str:
    """Unlike `json.dumps`, it keeps each number's digits, and refuses a key that is not a str."""
    try:
        return with_deep_stack(lambda: encode_part(value, non_finite))
    except RecursionError:
        raise Unsendable("a value that contains itself or nests this deeply") from None


def encode_part(value: Any, non_finite: str) -> str:
    if value is None or isinstance(value, (str, bool)):
        return json.dumps(value)
    if isinstance(value, int):
        return int.__repr__(value)
    if isinstance(value, (float, Decimal)):
        return encode_fraction(value, non_finite)
    is_list = isinstance(value, (list, tuple))
    if not is_list and not isinstance(value, Mapping):
        raise Unsendable(f"a value of type {type(value).__name__}")
    parts = []
    for step, item in enumerate(value) if is_list else value.items():
        if not is_list and not isinstance(step, str):
            raise Unsendable("a key that is not a str")
        try:
            text = encode_part(item, non_finite)
        except Unsendable as error:
            error.path.insert(0, step)
            raise
        parts.append(text if is_list else f"{json.dumps(step)}:{text}")
    return f"[{','.join(parts)}]" if is_list else f"{{{','.join(parts)}}}"


def encode_fraction(number: Any, non_finite: str) -> str:
    if isinstance(number, JsonNumber):
        return number.text
    is_decimal = isinstance(number, Decimal)
    if number.is_finite() if is_decimal else math.isfinite(number):
        return str(number) if is_decimal else float.__repr__(number)
    word = non_finite_word(number)
    if non_finite == "strings":
        return f'"{word}"'
    if isinstance(number, NonFinite):
        return f'{{"invigil.number":"{word}"}}'
    raise Unsendable(word)


def non_finite_word(number: Any) -> str:
    is_nan = number.is_nan() if isinstance(number, Decimal) else math.isnan(number)
    return "NaN" if is_nan else "Infinity" if number > 0 else "-Infinity"
