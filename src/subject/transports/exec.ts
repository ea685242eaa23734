import { messageOf } from "../../errors.ts";
import { parseJson, printJson } from "../../json/index.ts";
import { textOf } from "../../text/bytes.ts";
import { type Answer, type Breakdown, breakdown, bytesAnswer } from "../answer.ts";
import { Backlog } from "../backlog.ts";
import { giveUp, NEVER_ANSWERED, probeUntilAnswered } from "../give-up.ts";
import { Child, printExit } from "../process/child.ts";
import { type Launch, pastLineLimit } from "../process/launch.ts";
import type { Request, Scope, Task } from "../request.ts";
import type { Connection, Findings, Transport } from "../subject.ts";
import { after, restarting } from "../timer.ts";

/** The input on stdin, the value on stdout. */
export const exec: Transport = {
  help: "starts a process for each case, and needs no adapter",
  conversations: false,
  dialects: false,
  processPerCase: true,
  adapter: false,
  open: async (launch, jobs) => connection(launch, jobs),
};

function connection(launch: Launch, jobs: number): Connection {
  const findings: Findings = { problems: [], warnings: [] };
  let hasAnswered = false;

  const ask = async (tasks: Iterable<Task>): Promise<void> => {
    const backlog = new Backlog(tasks);
    const execute = async (task: Task): Promise<Breakdown | undefined> => {
      const scope = task.open?.();
      const answer = await answerTo((scope?.requestAfter([]) ?? task.exchange[0]) as Request, scope, launch);
      (scope ?? task).settle([answer]);
      // Malformed output still shows that the program runs.
      if (answer.type === "breakdown" && answer.reason !== "protocol") return answer;
      hasAnswered = true;
      return undefined;
    };
    if (!(await probeUntilAnswered(backlog, execute, () => hasAnswered))) giveUp(backlog, findings, NEVER_ANSWERED);
    const drain = async (): Promise<void> => {
      for (let task = backlog.take(); task; task = backlog.take()) await execute(task);
    };
    const ends = await Promise.allSettled(Array.from({ length: jobs }, drain));
    for (const end of ends) if (end.status === "rejected") throw end.reason;
  };
  return { greeting: undefined, ask, close: async () => findings };
}

/** What a case puts on stdin under the exec transport. Undefined for text that UTF-8 cannot hold. */
function stdinOf({ input, inputBase64 }: Request): Buffer | undefined {
  if (inputBase64 !== undefined) return Buffer.from(inputBase64, "base64");
  if (typeof input !== "string") return Buffer.from(input === undefined ? "" : printJson(input));
  return input.isWellFormed() ? Buffer.from(input) : undefined;
}

async function answerTo(request: Request, scope: Scope | undefined, launch: Launch): Promise<Answer> {
  const stdin = stdinOf(request);
  if (stdin === undefined) return breakdown("protocol", "The input has a lone surrogate, which stdin cannot carry.");
  const chunks: Buffer[] = [];
  let size = 0;
  let cause: Breakdown | undefined;
  const stop = (why: Breakdown): void => {
    cause ??= why;
    child.kill();
  };
  const env = { ...launch.env, INVIGIL_KIND: request.kind, INVIGIL_NOW: request.now, INVIGIL_URL: request.url };
  const child = new Child({ ...launch, env }, (chunk) => {
    size += chunk.length;
    if (size > launch.maxLine) stop(breakdown("protocol", pastLineLimit(launch)));
    else chunks.push(chunk);
  });
  child.endInput(stdin);
  const cancel = after(
    launch.timeoutMs,
    () =>
      stop(
        breakdown("timeout", `The subject did not exit within ${launch.timeoutMs / 1000} s. --timeout raises that.`),
      ),
    scope && restarting(scope.hasProgressed),
  );
  const exit = await child.ended;
  cancel();
  if (exit.failure) throw exit.failure;
  if (cause) return breakdown(cause.reason, child.withStderr(cause.detail));
  if (exit.status === 1) return { type: "refusal", detail: child.withStderr("The subject exited with status 1.") };
  if (exit.status !== 0) return breakdown("crash", child.withStderr(`The subject ${printExit(exit)}.`));
  return valueIn(Buffer.concat(chunks), launch);
}

function valueIn(stdout: Buffer, launch: Launch): Answer {
  if (launch.stdout === "bytes") return bytesAnswer(stdout);
  const text = textOf(stdout);
  if (text === undefined) return breakdown("protocol", "The output is not valid UTF-8.");
  if (launch.stdout !== "json") return { type: "value", value: text };
  try {
    const value = parseJson(text.replace(/^\ufeff/, ""), { repeats: "refuse", maxDepth: launch.maxDepth });
    return { type: "value", value };
  } catch (error) {
    return breakdown("protocol", `The output is not JSON: ${messageOf(error)}.`);
  }
}
