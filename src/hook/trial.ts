// A process that no test has touched. It describes a library, or makes captured calls while no side effect can happen.
import { on } from "node:events";
import { LATER } from "../adapter/captured/effects.ts";
import { FailedSetting, SideEffect } from "../adapter/captured/faults.ts";
import { kindsOf } from "../adapter/captured/kinds-of.ts";
import type { Context } from "../adapter/handler.ts";
import type { CallOutcome } from "../commands/capture/rehearsal.ts";
import { messageOf } from "../errors.ts";
import { isArray, parseJson, toJson } from "../json/index.ts";
import { nodesOf } from "../json/nodes.ts";
import { type Compiled, importModule } from "../suite/user-module.ts";
import { digestOfError, digestOfResult } from "./digest.ts";
import type { Description, TrialRequest } from "./plan.ts";

const [entry = "", job] = process.argv.slice(2);
const send = (message: object): Promise<unknown> => new Promise((sent) => process.send?.(message, sent));
const timers = (): number =>
  process.getActiveResourcesInfo().filter((type) => /^(?:Timeout|Immediate)/.test(type)).length;

process.on("disconnect", () => process.exit());
if (job === "describe") {
  const { describeLibrary } = await import("./describe.ts");
  const compiled = {};
  await describeLibrary(entry, compiled).then(
    (plan) => send({ plan, compiled } satisfies Description),
    (error) => send({ failure: messageOf(error) }),
  );
} else {
  const messages = on(process, "message");
  const [compiled] = (await messages.next()).value as [Compiled];
  const kinds = kindsOf(await importModule(entry, { compiled, isLibrary: true }));
  // An effect that is stopped inside a stream or a callback is thrown where nobody catches it.
  process.on("uncaughtException", (error) => {
    if (error instanceof SideEffect) process.send?.({ effect: error.effect });
    process.exit(1);
  });
  const [{ calls }] = (await messages.next()).value as [TrialRequest];
  for (const [kind, line] of calls) await send(await outcomeOf(() => kinds[kind]?.(parseJson(line), {} as Context)));
}
process.exit();

async function outcomeOf(call: () => unknown): Promise<CallOutcome> {
  const before = timers();
  let outcome: CallOutcome;
  try {
    const data = await call();
    const hasCollection = !Buffer.isBuffer(data) && nodesOf(toJson(data)).some(({ value }) => isArray(value));
    outcome = { answer: digestOfResult(data), hasCollection };
  } catch (error) {
    if (error instanceof SideEffect) return { effect: error.effect };
    outcome = error instanceof FailedSetting ? {} : { answer: digestOfError(error) };
  }
  if (timers() <= before) return outcome;
  // The timer that ended the call counts until its callback has returned.
  await new Promise((resolve) => setImmediate(resolve));
  return timers() > before ? { effect: LATER } : outcome;
}
