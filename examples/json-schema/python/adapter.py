"""Python's jsonschema as an Invigil subject."""

import json
import os
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from jsonschema.protocols import Validator
from jsonschema.validators import validator_for
from referencing import Registry
from referencing.exceptions import Unresolvable
from referencing.jsonschema import specification_with

FOLDERS = {
    "https://json-schema.org/draft/2020-12/schema": "draft2020-12",
    "https://json-schema.org/draft/2019-09/schema": "draft2019-09",
    "http://json-schema.org/draft-07/schema": "draft7",
    "http://json-schema.org/draft-06/schema": "draft6",
    "http://json-schema.org/draft-04/schema": "draft4",
    "http://json-schema.org/draft-03/schema": "draft3",
}


@cache
def registry_for(dialect: str) -> Registry:
    """The remote schemas outside other dialects' folders. Given a registry, jsonschema fetches nothing."""
    foreign = {*FOLDERS.values(), "v1"} - {FOLDERS[dialect.rstrip("#")]}
    root = os.environ.get("INVIGIL_RESOURCES")
    names = sorted(path.relative_to(root) for path in Path(root).rglob("*.json")) if root else []
    remotes = [
        (f"http://localhost:1234/{name.as_posix()}", json.loads(Path(root, name).read_bytes()))
        for name in names
        if name.parts[0] not in foreign
    ]
    return Registry().with_contents(remotes, default_specification=specification_with(dialect)).crawl()


# The cases of a group follow one another, so only the latest validator is kept.
latest: dict[str, Validator] = {}


def validator_of(dialect: str, schema: Any) -> Validator:
    key = f"{dialect} {schema!r}"  # To ==, {"const": 0} and {"const": false} are one schema.
    if key not in latest:
        latest.clear()
        build = validator_for(schema, default=validator_for({"$schema": dialect}))
        latest[key] = build(schema, registry=registry_for(dialect))
    return latest[key]


def answer(request: dict[str, Any]) -> dict[str, Any]:
    if request["kind"] != "validate":
        return {"fault": f"unknown kind {request['kind']}"}
    try:
        case = request["input"]
        return {"value": validator_of(case["dialect"], case["schema"]).is_valid(case["instance"])}
    except Unresolvable as error:
        return {"error": {"name": "Unresolvable", "message": error.ref}}
    except Exception as error:
        return {"fault": f"{type(error).__name__}: {error}"}


def main() -> None:
    if os.environ.get("INVIGIL_PROTOCOL", "1") != "1":
        sys.exit("This adapter speaks protocol 1 only.")
    answers, sys.stdout = sys.stdout, sys.stderr
    print(json.dumps({"invigil": 1, "name": "jsonschema", "version": version("jsonschema")}), file=answers, flush=True)
    with open(sys.argv[-1] if len(sys.argv) > 1 else 0, encoding="utf-8") as lines:
        for line in lines:
            request = json.loads(line)
            answers.write(json.dumps({"id": request["id"], **answer(request)}) + "\n")
            answers.flush()


if __name__ == "__main__":
    main()
