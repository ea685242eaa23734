import { messageOf } from "../../errors.ts";
import { printJson } from "../../json/index.ts";
import { parseAnswer, TooLargeError } from "../../memory/room.ts";
import { SETTINGS } from "../../settings/table.ts";
import { textOf } from "../../text/bytes.ts";
import { type Answer, breakdown, bytesAnswer } from "../answer.ts";
import { converse, oneAtATime } from "../one-at-a-time.ts";
import { crashOf } from "../process/crash.ts";
import { type Launch, launchFor } from "../process/launch.ts";
import { envFor, runToExit } from "../process/run-to-exit.ts";
import type { Request, Scope } from "../request.ts";
import type { Transport } from "../subject.ts";

/** The input on stdin, the value on stdout. */
export const exec: Transport = {
  conversations: false,
  dialects: false,
  processPerCase: true,
  adapter: false,
  settings: ["refusalStatus", "refuses"],
  open: async (launch, jobs) =>
    oneAtATime(jobs, async (task) => {
      const scope = task.open?.();
      const own = launchFor(launch, task, scope);
      return { scope, answers: await converse(task, scope, (request) => answerTo(request, scope, own)) };
    }),
};

/** What a case puts on stdin under the exec transport. Undefined for text that UTF-8 cannot hold. */
function stdinOf({ input, inputBase64 }: Request): Buffer | undefined {
  if (inputBase64 !== undefined) return Buffer.from(inputBase64, "base64");
  if (typeof input !== "string") return Buffer.from(input === undefined ? "" : printJson(input));
  return input.isWellFormed() ? Buffer.from(input) : undefined;
}

async function answerTo(request: Request, scope: Scope | undefined, launch: Launch): Promise<Answer> {
  const stdin = stdinOf(request);
  if (stdin === undefined) return breakdown("protocol", "The input has a lone surrogate, which stdin cannot carry.");
  const ended = await runToExit({ ...launch, env: envFor(launch, request) }, stdin, scope);
  if (ended.type === "breakdown") return ended;
  if (ended.status === 0) return valueIn(ended.stdout, launch);
  const crash = crashOf(ended, launch.refuses);
  if (crash?.refusedAs !== undefined) return { type: "refusal", name: crash.refusedAs, detail: ended.describe() };
  if (crash) return breakdown("crash", crash.describe());
  if (ended.status === (launch.refusalStatus ?? SETTINGS.refusalStatus.default))
    return { type: "refusal", detail: ended.describe() };
  return breakdown("crash", ended.describe());
}

function valueIn(stdout: Buffer, launch: Launch): Answer {
  if (launch.stdout === "bytes") return bytesAnswer(stdout);
  const text = textOf(stdout);
  if (text === undefined) return breakdown("protocol", "The output is not valid UTF-8.");
  if (launch.stdout !== "json") return { type: "value", value: text };
  try {
    return { type: "value", value: parseAnswer(text.replace(/^\ufeff/, ""), launch.maxDepth) };
  } catch (error) {
    if (error instanceof TooLargeError) return breakdown("protocol", `The output ${error.message}.`);
    return breakdown("protocol", `The output is not JSON: ${messageOf(error)}.`);
  }
}
