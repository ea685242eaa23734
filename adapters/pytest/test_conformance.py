"""Shows the cases of an Invigil report one by one in pytest. INVIGIL_REPORT names the report."""

import json
import os
from pathlib import Path
from typing import Any

import pytest


class Number(str):
    """A number that prints as it was spelt: a float would hide the digit that differs."""

    def __repr__(self) -> str:
        return str(self)


PATH = Path(os.environ.get("INVIGIL_REPORT", "report.json"))
REPORT = json.loads(PATH.read_bytes(), parse_int=Number, parse_float=Number)
if REPORT.get("format") != "invigil/report@1":
    raise ValueError(f"{PATH} is not an Invigil report")


@pytest.mark.parametrize("result", REPORT["results"], ids=lambda result: result["id"])
def test_case(result: dict[str, Any]) -> None:
    verdict = result["verdict"]
    if verdict == "gap":
        pytest.xfail(f"gap {result.get('gap')!r}")
    if verdict in ("unclaimed", "disabled"):
        pytest.skip(verdict)
    if verdict != "pass":
        lines = [f"{name}: {value!r}" for name, value in result.items() if name not in ("id", "case", "index")]
        pytest.fail("\n".join(lines), pytrace=False)


def test_run() -> None:
    """A run can fail although none of its cases does."""
    if REPORT["problems"]:
        pytest.fail("\n".join(repr(problem) for problem in REPORT["problems"]), pytrace=False)
    if all(result["verdict"] in ("unclaimed", "disabled") for result in REPORT["results"]):
        pytest.fail("the run judged no case", pytrace=False)
