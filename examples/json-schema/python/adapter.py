"""Python's jsonschema as an Invigil subject."""

import json
import os
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from invigil import Refusal, serve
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


def validate(case: dict[str, Any]) -> bool:
    dialect, schema, formats = case["dialect"], case["schema"], case.get("assertFormats")
    key = f"{dialect} {formats} {schema!r}"  # To ==, {"const": 0} and {"const": false} are one schema.
    if key not in latest:
        latest.clear()
        build = validator_for(schema, default=validator_for({"$schema": dialect}))
        checker = build.FORMAT_CHECKER if formats else None
        latest[key] = build(schema, registry=registry_for(dialect), format_checker=checker)
    try:
        return latest[key].is_valid(case["instance"])
    except Unresolvable as error:
        raise Refusal("Unresolvable", error.ref) from error


serve(name="jsonschema", version=version("jsonschema"), numbers="native", kinds={"validate": validate})
