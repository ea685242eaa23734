"""Puts the Python package flowspec2 behind Invigil's line protocol.

    invigil run flowspec2 --root CORPUS -- python adapter.py [--profile MODULE:NAME]

It calls the checker, the IR builder and the runtime, and judges nothing. docs/reference/flowspec2.md has the messages.
"""

from __future__ import annotations

import argparse
import asyncio
import importlib
import json
import os
import sys
from datetime import datetime
from typing import Any, TextIO

# The protocol takes the real stdout for itself before the library loads. Whatever else prints lands on stderr.
WIRE: TextIO = os.fdopen(os.dup(1), "w", encoding="ascii", newline="\n")
os.dup2(2, 1)
sys.stdout = sys.stderr

try:
    import flowspec2
    from flowspec2.observability import SNOWFLAKE_EPOCH_MILLISECONDS
except ImportError as missing:
    requirements = os.path.join(os.path.dirname(__file__), "requirements.txt")
    sys.exit(f"{missing}\nInstall it with: {sys.executable} -m pip install -r {requirements}")

Message = dict[str, Any]

DEFAULT_NOW = "2025-01-01T00:00:00Z"


def encode(message: Message) -> str:
    return json.dumps(message, allow_nan=False, sort_keys=True, separators=(",", ":"))


def describe(error: Exception) -> Message:
    return {"name": type(error).__name__, "message": str(error)}


def trace_of(state: flowspec2.ServiceState) -> Message:
    """What a caller can see of the state after a turn."""
    trace: Message = {"status": state.status, "data": state.data}
    if response := state.agent_response:
        parts = {
            "description": response.description,
            "payload_schema": response.payload_schema,
            "interactive": response.interactive,
            "error_message": response.error_message,
        }
        trace["agent_response"] = {name: part for name, part in parts.items() if part is not None}
    # State that JSON cannot hold is the turn's failure, not the adapter's.
    return json.loads(encode(trace))


class Conversation:
    """One flow, from its check to its last turn."""

    def __init__(self, flow: Any, profile: flowspec2.FlowProfile, now: str) -> None:
        self.flow = flow
        self.profile = profile
        self.now = datetime.fromisoformat(now)
        self.running: tuple[flowspec2.FlowRuntime, flowspec2.ServiceState] | None = None
        self.ended_by: Message | None = None

    def open(self) -> Message:
        try:
            check = flowspec2.check_flow(self.flow, profile=self.profile)
        except Exception as error:
            return self.end(describe(error))
        value: Message = {"check": check.to_dict()}
        if check.compilation != "succeeded":
            self.end({"name": "NotCompiled", "message": "the flow did not compile"})
            return {"value": value}
        try:
            value["ir"] = flowspec2.build_flow_ir(self.flow, profile=self.profile).to_dict()
        except Exception as error:
            value["ir_error"] = self.ended_by = describe(error)
        return {"value": value}

    async def take_turn(self, user: str, payload: Message, now: str | None) -> Message:
        if self.ended_by:
            return {"error": self.ended_by}
        if now:
            self.now = datetime.fromisoformat(now)
        try:
            runtime, state = self.running or self.start(user)
            state = await runtime.execute(state, payload)
            self.running = runtime, state
            return {"value": trace_of(state)}
        except Exception as error:
            return self.end(describe(error))

    def start(self, user: str) -> tuple[flowspec2.FlowRuntime, flowspec2.ServiceState]:
        log_ids = flowspec2.SnowflakeIdGenerator(worker_id=0, clock_milliseconds=lambda: SNOWFLAKE_EPOCH_MILLISECONDS)
        runtime = flowspec2.FlowRuntime(
            self.flow,
            tools=self.profile.tools,
            subflows=self.profile.subflows,
            clock=lambda: self.now,
            log_id_generator=log_ids,
        )
        return runtime, runtime.new_state(user)

    def end(self, error: Message) -> Message:
        self.ended_by = error
        return {"error": error}


async def answer(request: Message, profile: flowspec2.FlowProfile, conversations: dict[int, Conversation]) -> Message:
    key = request.get("conversation")
    if key is None or key == request["id"]:
        if request.get("kind") != "flow":
            return {"fault": f"unknown kind {request.get('kind')!r}: this adapter knows 'flow'"}
        conversation = Conversation(request["input"], profile, request.get("now", DEFAULT_NOW))
        if key is not None:
            conversations[key] = conversation
        return conversation.open()
    conversation = conversations.pop(key) if request.get("last") else conversations[key]
    turn = request["input"]
    if not isinstance(turn, dict) or not isinstance(turn.get("payload"), dict):
        return {"fault": 'the input of a turn must be {"payload": {...}}'}
    # Tools replay their results for a user that they have seen, so no two conversations share one.
    return await conversation.take_turn(turn.get("user", f"user-{key}"), turn["payload"], request.get("now"))


async def serve(profile: flowspec2.FlowProfile) -> None:
    greeting = {"name": "flowspec2", "version": flowspec2.__version__, "info": {"profile": profile.identifier}}
    print(encode({"invigil": 1, **greeting}), file=WIRE, flush=True)
    conversations: dict[int, Conversation] = {}
    for line in sys.stdin.buffer:
        if not line.strip():
            continue
        request = json.loads(line)
        try:
            reply = encode({"id": request["id"], **await answer(request, profile, conversations)})
        except Exception as error:
            reply = encode({"id": request["id"], "fault": f"{type(error).__name__}: {error}"})
        print(reply, file=WIRE, flush=True)


def load_profile(reference: str) -> flowspec2.FlowProfile:
    module, _, name = reference.partition(":")
    if not module or not name:
        sys.exit(f"--profile {reference}: expected MODULE:NAME, such as my_profiles:PRODUCTION")
    sys.path.insert(0, os.getcwd())
    try:
        found = getattr(importlib.import_module(module), name)
    except (ImportError, AttributeError) as error:
        sys.exit(f"--profile {reference}: {error}")
    profile = found() if callable(found) else found
    if not isinstance(profile, flowspec2.FlowProfile):
        sys.exit(f"--profile {reference}: expected a FlowProfile, found {type(profile).__name__}")
    return profile


def main() -> None:
    parser = argparse.ArgumentParser(description="Answers Invigil's requests, read from stdin, with flowspec2.")
    parser.add_argument(
        "--profile",
        metavar="MODULE:NAME",
        help="a FlowProfile, or a function that returns one (default: the reference profile)",
    )
    reference = parser.parse_args().profile
    if (version := os.environ.get("INVIGIL_PROTOCOL", "1")) != "1":
        sys.exit(f"this adapter speaks version 1 of Invigil's protocol, not {version}")
    asyncio.run(serve(flowspec2.reference_profile() if reference is None else load_profile(reference)))


if __name__ == "__main__":
    main()
