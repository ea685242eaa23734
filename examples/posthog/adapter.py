"""PostHog's Python SDK as an Invigil subject."""

import atexit
import time
from collections.abc import Callable
from datetime import datetime
from typing import Any

from invigil import Context, serve
from posthog import VERSION, Client

# The SDK takes an event's options as these properties.
OPTIONS = {
    "cookieless_mode": "$cookieless_mode",
    "disable_skew_correction": "$ignore_sent_at",
    "process_person_profile": "$process_person_profile",
    "product_tour_id": "$product_tour_id",
}


def event(given: dict[str, Any]) -> dict[str, Any]:
    options = {OPTIONS[name]: value for name, value in given.get("options", {}).items()}
    return {
        "event": given["event"],
        "distinct_id": given["distinct_id"],
        "properties": {**given.get("properties", {}), **options},
        "timestamp": datetime.fromisoformat(given["timestamp"]) if "timestamp" in given else None,
        "uuid": given.get("uuid"),
    }


def pick(given: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: given[name] for name in names if name in given}


def capture(sdk: Client, given: dict[str, Any]) -> None:
    """Keeps back the event's random id, which no case asks for, and which would make two reports differ."""
    sdk.capture(**event(given))


CALLS: dict[str, Callable[[Client, dict[str, Any]], Any]] = {
    "capture": capture,
    "capture_ai": lambda sdk, given: sdk.capture_ai(**event(given)),
    "get_feature_flag": lambda sdk, given: sdk.get_feature_flag(
        **pick(given, "key", "distinct_id", "person_properties", "groups", "group_properties", "disable_geoip")
    ),
    "flush": lambda sdk, given: sdk.flush(timeout_seconds=None),
    "wait": lambda sdk, given: time.sleep(given["duration_ms"] / 1000),
}


def run(given: dict[str, Any], context: Context) -> list[Any]:
    """Gives what each call returned. The client lives on, so that the server sees what it sends later."""
    # Left to itself, the SDK would ask the real service.
    if not context.url:
        raise ValueError("the case has no scripted server")
    init = given["init"]
    sdk = Client(
        init["api_key"],
        host=context.url,
        flush_interval=init["flush_interval_ms"] / 1000,
        gzip=init["compression"] == "gzip",
        capture_compression=init["compression"],
        **pick(init, "capture_mode", "flush_at", "max_retries", "disable_geoip", "historical_migration"),
    )
    # At exit the SDK would send what it still holds, to a port that may by then be another program's.
    atexit.unregister(sdk._atexit)
    return [CALLS[call["action"]](sdk, call) for call in given["calls"]]


serve(
    name="python",
    version=VERSION,
    features=["capture_v0", "capture_v1", "capture_ai_v0", "encoding_gzip", "encoding_deflate"],
    concurrency=32,
    kinds={"calls": run},
)
