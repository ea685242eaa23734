"""Shows the cases of an Invigil report one by one in pytest. INVIGIL_REPORT names the report."""

import hashlib
import json
import os
import sys
import warnings
from pathlib import Path
from typing import Any

import pytest


class Number(str):
    """A number that prints as it was spelt: a float would hide the digit that differs."""

    def __repr__(self) -> str:
        return str(self)


class Object(dict):
    """An object that remembers a repeated member, which the report's digest covers."""

    def __init__(self, members: list[tuple[str, Any]]) -> None:
        super().__init__(members)
        self.members = members


def canonical(value: Any) -> str:
    """The text that a digest is made of."""
    if isinstance(value, Object):
        members = sorted(value.members, key=lambda member: member[0])
        return "{" + ",".join([f"{canonical(name)}:{canonical(item)}" for name, item in members]) + "}"
    if isinstance(value, list):
        return "[" + ",".join([canonical(item) for item in value]) + "]"
    return value if isinstance(value, Number) else json.dumps(value, ensure_ascii=False)


def digest_of(report: Object) -> str:
    content = Object([member for member in report.members if member[0] != "digest"])
    return hashlib.sha256(canonical(content).encode("utf-8", "backslashreplace")).hexdigest()


# A value in a report may be nested 2,000 deep.
sys.setrecursionlimit(max(sys.getrecursionlimit(), 5000))

PATH = Path(os.environ.get("INVIGIL_REPORT", "report.json"))
REPORT = json.loads(PATH.read_bytes(), parse_int=Number, parse_float=Number, object_pairs_hook=Object)
if REPORT.get("format") != "invigil/report@1":
    raise ValueError(f"{PATH} is not an Invigil report")
if REPORT.get("digest") != digest_of(REPORT):
    raise ValueError(f"{PATH} has been altered: its digest is not that of its content")


@pytest.mark.parametrize("result", REPORT["results"], ids=lambda result: result["id"])
def test_case(result: dict[str, Any]) -> None:
    verdict = result["verdict"]
    if verdict == "gap":
        pytest.xfail(f"gap {result.get('gap')!r}")
    if verdict == "advisory" and not REPORT.get("strict"):
        pytest.xfail(verdict)
    if verdict in ("unclaimed", "disabled"):
        pytest.skip(verdict)
    if verdict != "pass":
        lines = [f"{name}: {value!r}" for name, value in result.items() if name not in ("id", "case", "index")]
        pytest.fail("\n".join(lines), pytrace=False)


def test_run() -> None:
    """A run can fail although none of its cases does."""
    for warning in REPORT.get("warnings", []):
        warnings.warn(warning["message"], stacklevel=1)
    if REPORT["problems"]:
        pytest.fail("\n".join(repr(problem) for problem in REPORT["problems"]), pytrace=False)
    # A shard may hold only skips, since the other shards are judged.
    unjudged = ("unclaimed", "disabled") + (() if "shard" in REPORT.get("selection", {}) else ("skip",))
    if all(result.get("reason", result["verdict"]) in unjudged for result in REPORT["results"]):
        pytest.fail("the run judged no case", pytrace=False)
