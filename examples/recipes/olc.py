"""Google's openlocationcode as a subject."""

import json
import sys
from importlib.metadata import version

from openlocationcode import openlocationcode as olc


def decode(code: str) -> list[float]:
    area = olc.decode(code)
    return [area.latitudeLo, area.longitudeLo, area.latitudeHi, area.longitudeHi]


KINDS = {"encode": lambda arguments: olc.encode(*arguments), "decode": decode}

print(json.dumps({"invigil": 1, "name": "openlocationcode", "version": version("openlocationcode")}), flush=True)
for line in sys.stdin.buffer:
    request = json.loads(line)
    try:
        answer = {"value": KINDS[request["kind"]](request["input"])}
    except ValueError as error:
        answer = {"error": {"name": "ValueError", "message": str(error)}}
    print(json.dumps({"id": request["id"], **answer}), flush=True)
