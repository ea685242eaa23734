"""A profile other than the reference one: a street kiosk that lacks much, and whose plug-ins have no contracts."""

from dataclasses import replace
from typing import Any

from flowspec2 import FlowProfile, ToolRegistry, default_subflows, default_tool_registry, reference_profile


async def do_nothing(**_: Any) -> dict[str, Any]:
    return {"status": "ok"}


class Survey:
    name = "survey"
    major = 1

    def build(self, *_: Any) -> Any:
        raise NotImplementedError("the checker refuses a subflow without a manifest before it builds one")


def profile() -> FlowProfile:
    tools = ToolRegistry()
    tools.register("print_ticket", do_nothing)
    tools.register(
        "geocode", do_nothing, definition=replace(default_tool_registry().definition("geocode"), version="9")
    )
    subflows = default_subflows()
    subflows.register(Survey())
    reference = reference_profile(tools=tools, subflows=subflows)
    return replace(
        reference,
        identifier="invigil/kiosk@1",
        capabilities=reference.capabilities - {"auto_flow"},
        domain_types=reference.domain_types - {"email"},
    )
