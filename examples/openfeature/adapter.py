"""OpenFeature's Python SDK, with its own in-memory provider."""

from contextlib import suppress
from importlib.metadata import version
from threading import Event
from typing import Any

from invigil import serve
from openfeature import api
from openfeature.client import OpenFeatureClient
from openfeature.event import ProviderEventDetails
from openfeature.exception import GeneralError, OpenFeatureError, ProviderFatalError
from openfeature.provider.in_memory_provider import InMemoryFlag, InMemoryProvider


class Provider(InMemoryProvider):
    def __init__(self, state: str, flags: dict[str, Any]) -> None:
        super().__init__({key: flag_of(flag) for key, flag in flags.items()})
        self.state = state

    def initialize(self, evaluation_context: object) -> None:
        if self.state == "not ready":
            Event().wait()
        if self.state in ("error", "fatal"):
            raise (ProviderFatalError if self.state == "fatal" else GeneralError)("on purpose")


def flag_of(flag: dict[str, Any]) -> InMemoryFlag:
    state = InMemoryFlag.State.DISABLED if flag.get("disabled") else InMemoryFlag.State.ENABLED
    return InMemoryFlag(flag["defaultVariant"], flag["variants"], flag.get("flagMetadata") or {}, state)


def client_with(state: str, flags: dict[str, Any]) -> OpenFeatureClient:
    provider = Provider(state, flags)
    # The client's status tells how the provider's start ended.
    with suppress(OpenFeatureError):
        (api.set_provider if state == "not ready" else api.set_provider_and_wait)(provider)
    if state == "stale":
        provider.emit_provider_stale(ProviderEventDetails())
    return api.get_client()


def evaluate(call: dict[str, Any]) -> dict[str, Any]:
    client = client_with(call["provider"], call["flags"])
    answer = {}
    for _ in range(call["evaluations"]):
        details = getattr(client, f"get_{call['type']}_details")(call["key"], call["fallback"])
        answer = {
            "flagKey": details.flag_key,
            "value": details.value,
            "variant": details.variant,
            "reason": details.reason,
            "errorCode": details.error_code and details.error_code.value,
            "metadata": details.flag_metadata,
        }
    return {**answer, "status": client.get_provider_status().value}


serve(name="python", version=version("openfeature-sdk"), numbers="native", kinds={"evaluate": evaluate})
