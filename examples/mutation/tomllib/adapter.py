"""Python's tomllib, for the toml preset. A copy of the package in this folder comes before the standard library's."""

import datetime

import tomllib
from invigil import serve

TYPES = {
    str: "string",
    int: "integer",
    float: "float",
    datetime.date: "date-local",
    datetime.time: "time-local",
}


def tagged(value: object) -> object:
    if isinstance(value, dict):
        return {key: tagged(each) for key, each in value.items()}
    if isinstance(value, list):
        return [tagged(each) for each in value]
    if isinstance(value, bool):
        return {"type": "bool", "value": str(value).lower()}
    if isinstance(value, datetime.datetime):
        return {"type": "datetime" if value.tzinfo else "datetime-local", "value": value.isoformat()}
    return {"type": TYPES[type(value)], "value": str(value)}


def decode(source: str | bytes) -> object:
    return tagged(tomllib.loads(source if isinstance(source, str) else source.decode()))


serve(name="tomllib", refuses=(tomllib.TOMLDecodeError, UnicodeDecodeError), kinds={"decode": decode})
