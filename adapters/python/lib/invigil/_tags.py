"""The tagged values of captured calls, for what JSON cannot hold. src/adapter/captured/tags.ts has the same ones."""

import math
import re
from base64 import b64decode, b64encode
from collections.abc import Callable
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal
from typing import Any, Optional

from ._values import JsonNumber, encode, non_finite_word

PREFIX = "invigil."
TAG = re.compile(r"invigil\.(bytes|date|duration|set|tuple|map|number|bigint|undefined|object|unbuilt)")
DATE = re.compile(r"(\d{4}-\d\d-\d\d)(?:(T\d\d:\d\d:\d\d)(?:\.(\d{1,6}))?(Z|[+-]\d\d:[0-5]\d)?)?", re.ASCII)
MICROSECOND = timedelta(microseconds=1)

Convert = Callable[[Any], Any]


class BadTag(Exception):
    """A payload does not fit its tag."""


def tagged(name: str, payload: Any) -> dict[str, Any]:
    return {PREFIX + name: payload}


def tag_in(value: dict[Any, Any]) -> Optional[str]:
    key = next(iter(value)) if len(value) == 1 else None
    return key[len(PREFIX) :] if isinstance(key, str) and TAG.fullmatch(key) else None


def write_tag(value: Any, write: Convert) -> Optional[dict[str, Any]]:
    """An argument as a tag, if one holds it unchanged. A subclass, or a zone with rules of its own, would change."""
    cls = type(value)
    if cls is bytes:
        return bytes_tag(value)
    if cls is float and not math.isfinite(value):
        return tagged("number", non_finite_word(value))
    if cls.__module__ in ("datetime", "freezegun.api") and isinstance(value, date) and has_plain_zone(value):
        return tagged("date", value.isoformat().replace("+00:00", "Z"))
    if cls is timedelta:
        return duration_tag(value)
    if cls is tuple:
        return tagged("tuple", [write(item) for item in value])
    if cls in (set, frozenset):
        return tagged("set", sorted(map(write, value), key=encode))
    if cls is dict and any(type(key) is not str for key in value):
        return tagged("map", [[write(key), write(item)] for key, item in value.items()])
    return None


def has_plain_zone(value: date) -> bool:
    zone = getattr(value, "tzinfo", None)
    return zone is None or (type(zone) is timezone and not zone.utcoffset(None) % timedelta(minutes=1))


def bytes_tag(value: Any) -> dict[str, Any]:
    return tagged("bytes", b64encode(value).decode())


def duration_tag(value: timedelta) -> dict[str, Any]:
    text = f"{Decimal(f'{value // MICROSECOND}e-6'):f}".rstrip("0").rstrip(".")
    return tagged("duration", JsonNumber(text))


def date_tag(value: date) -> dict[str, Any]:
    """A result. UTC is "+00:00", since "Z" would sort a set's whole second after its fractions, unlike JavaScript."""
    return tagged("date", (datetime if isinstance(value, datetime) else date).isoformat(value))


def read_tag(name: str, payload: Any, read: Convert) -> Any:
    if name == "tuple" and isinstance(payload, list):
        return tuple(map(read, payload))
    if name == "set" and isinstance(payload, list):
        return {hashable(read(item)) for item in payload}
    if name == "map" and isinstance(payload, list) and all(type(each) is list and len(each) == 2 for each in payload):
        return {hashable(read(key)): read(item) for key, item in payload}
    if name == "object" and isinstance(payload, dict):
        return {key: read(item) for key, item in payload.items()}
    try:
        return read_scalar(name, payload)
    except (ValueError, ArithmeticError):
        raise BadTag from None


def read_scalar(name: str, payload: Any) -> Any:
    if name == "bytes" and isinstance(payload, str):
        return b64decode(payload, validate=True)
    if name == "number" and payload in ("NaN", "Infinity", "-Infinity"):
        return float(payload)
    if name == "bigint" and isinstance(payload, str) and re.fullmatch(r"-?[0-9]+", payload):
        return int(payload)
    if name == "undefined" and payload is None:
        return None
    if name == "date" and isinstance(payload, str):
        return read_date(payload)
    if name == "duration" and isinstance(payload, (int, float)) and not isinstance(payload, bool):
        return timedelta(microseconds=round(Decimal(encode(payload)).scaleb(6)))
    raise BadTag


def read_date(text: str) -> date:
    match = DATE.fullmatch(text)
    if match is None:
        raise BadTag
    day, clock, fraction, zone = match.groups("")
    if not clock:
        return date.fromisoformat(day)
    return datetime.fromisoformat(f"{day}{clock}.{fraction:0<6}{zone.replace('Z', '+00:00')}")


def hashable(value: Any) -> Any:
    """JavaScript may have a list or a set where Python needs their frozen kin."""
    if isinstance(value, (list, tuple)):
        return tuple(map(hashable, value))
    if type(value).__hash__ is None and not isinstance(value, set):
        raise BadTag
    return frozenset(value) if isinstance(value, set) else value
