import type { Context } from "../../adapter/handler.ts";
import { InvigilError, messageOf, nameOf } from "../../errors.ts";
import { isArray, isObject, type Json, type JsonObject, toJson } from "../../json/index.ts";
import type { InProcessSubject } from "../../subject/subject.ts";
import type { CheckReport, Conversation, Engine } from "./engine.ts";

interface State {
  /** Present while turns can be taken: the flow compiled, and nothing has thrown since. */
  ready?: { readonly flow: JsonObject; readonly now: string; readonly conversation?: Conversation } | undefined;
}

/** Makes an engine answer the preset's requests, as adapters/flowspec2/adapter.py does for the Python package. */
export function engineSubject(engine: Engine): InProcessSubject {
  const hint = "An engine has a profile, and the methods check, buildIr and start.";
  if (typeof engine?.profile !== "string" || engine.profile === "" || !engine.profile.isWellFormed())
    throw new InvigilError("the engine's profile must be text, such as flowspec2/reference@2", { hint });
  for (const method of ["check", "buildIr", "start"] as const)
    if (typeof engine[method] !== "function") throw new InvigilError(`the engine has no method ${method}`, { hint });
  return {
    name: engine.profile,
    info: { profile: engine.profile },
    // The report records any exception by name. No CTK oracle expects a refusal, so none can pass.
    refuses: () => true,
    kinds: {
      flow: (input, context) => (context.turn === 0 ? open(engine, input, context) : takeTurn(engine, input, context)),
    },
  };
}

// Results go through `toJson` here so that the report says which part JSON cannot hold, as upstream's does.
async function open(engine: Engine, flow: JsonObject, { now, state }: Context): Promise<object> {
  const check = toJson(await engine.check(copy(flow)));
  if ((check as Partial<CheckReport> | null)?.compilation !== "succeeded") return { check };
  try {
    const ir = toJson(await engine.buildIr(copy(flow)));
    if (now !== undefined) (state as State).ready = { flow, now };
    return { check, ir };
  } catch (error) {
    return { check, ir_error: { name: nameOf(error), message: messageOf(error) } };
  }
}

async function takeTurn(
  engine: Engine,
  { user, payload }: { user: string; payload: JsonObject },
  { state }: { state: State },
): Promise<Json> {
  const { ready } = state;
  if (ready === undefined) throw new Error("the conversation has ended");
  state.ready = undefined;
  const conversation = ready.conversation ?? (await engine.start(copy(ready.flow), { user, now: new Date(ready.now) }));
  const trace = toJson(await conversation.execute(copy(payload)));
  state.ready = { ...ready, conversation };
  return trace;
}

function copy<T extends Json>(value: T): T {
  if (isArray(value)) return value.map(copy) as Json as T;
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, copy(item)])) as T;
}
