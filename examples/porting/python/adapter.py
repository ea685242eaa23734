"""The Python library as a subject: a kind is a function, and an input holds its arguments by name."""

import json
import sys

import wording


def number(text: str) -> int | float:
    """To JSON Schema and to JavaScript, 2.0 is the integer 2."""
    value = float(text)
    return int(value) if value.is_integer() else value


print(json.dumps({"invigil": 1, "name": "python"}), flush=True)
for line in sys.stdin.buffer:
    request = json.loads(line, parse_float=number)
    try:
        answer = {"value": getattr(wording, request["kind"])(**request["input"])}
    except wording.WordingError as error:
        answer = {"error": {"name": "WordingError", "message": str(error)}}
    except Exception as error:
        answer = {"fault": f"{type(error).__name__}: {error}"}
    print(json.dumps({"id": request["id"], **answer}), flush=True)
