"""A profile whose subflows do what the reference ones never do: print, show the user's id, raise, hold NaN."""

import os
from dataclasses import replace

from flowspec2 import default_subflows, reference_profile
from flowspec2.nodes import NEXT, NodeDesc
from flowspec2.subflows import SubflowBuild, SubflowDefinition, SubflowStateKey


class Frost(Exception):
    pass


class Probe:
    name = "probe"
    major = 1

    def build(self, _context, _settings):
        async def step(state):
            print('{"id":1,"value":"printed"}')
            os.write(1, b'{"id":1,"value":"written"}\n')
            if state.payload.get("do") == "raise":
                raise Frost("−3 °C in the greenhouse")
            state.data["seen"] = float("nan") if state.payload.get("do") == "nan" else state.user_id
            return state

        return SubflowBuild([NodeDesc("probe", step, lambda _: NEXT)], "probe")


subflows = default_subflows()
subflows.register(
    Probe(),
    definition=SubflowDefinition(
        ref="probe@1",
        description="Does as the payload says.",
        configuration_schema={"type": "object", "additionalProperties": False},
        exposed_slots=frozenset(),
        state_keys={"seen": SubflowStateKey("data", {"type": ["string", "number"]})},
        node_identifiers=frozenset({"probe"}),
    ),
)
PROFILE = replace(reference_profile(subflows=subflows), identifier="test/estufa-à-prova@1")
