import { type Breakdown, breakdown } from "../answer.ts";
import type { Request, Scope } from "../request.ts";
import { after, restarting } from "../timer.ts";
import { Child, printExit } from "./child.ts";
import { type Launch, pastLineLimit } from "./launch.ts";

/** A process that exited by itself, within the limits. */
export interface Exited {
  readonly type: "exited";
  readonly status: number;
  readonly stdout: Buffer;
  /** Unless it counts as output, only the end of a very long one. */
  readonly stderr: Buffer;
  /** Its status, any `remark`, and the end of its stderr, for display. */
  describe(remark?: string): string;
}

/** Room for a stack trace. A verdict rests on it, so `--max-stderr`, which is for display, has no say. */
const MOST_STDERR = 8 * 2 ** 20;

/** What a process that serves one case finds in its environment. */
export const envFor = ({ env }: Launch, { kind, now, url, folder }: Request): NodeJS.ProcessEnv => ({
  ...env,
  INVIGIL_KIND: kind,
  INVIGIL_NOW: now,
  INVIGIL_URL: url,
  INVIGIL_FOLDER: folder,
});

/** Runs a program on an input. With `stderrIsOutput` its stderr is output too, and counts towards the limit on that. */
export async function runToExit(
  launch: Launch,
  stdin: Uint8Array,
  scope: Scope | undefined,
  stderrIsOutput = false,
): Promise<Exited | Breakdown> {
  const stdout: Buffer[] = [];
  const stderr: Buffer[] = [];
  let size = 0;
  let cause: Breakdown | undefined;
  const stop = (why: Breakdown): void => {
    cause ??= why;
    child.kill();
  };
  const into = (chunks: Buffer[]) => (chunk: Buffer) => {
    size += chunk.length;
    if (size > launch.maxLine) stop(breakdown("protocol", pastLineLimit(launch)));
    else chunks.push(chunk);
  };
  let kept = 0;
  const keepEnd = (chunk: Buffer): void => {
    stderr.push(chunk);
    for (kept += chunk.length; kept > MOST_STDERR; ) kept -= (stderr.shift() as Buffer).length;
  };
  const child = new Child(launch, into(stdout), stderrIsOutput ? into(stderr) : keepEnd);
  // A process that it leaves behind may yet make a request.
  child.graceMs = scope?.quietMs ?? 0;
  child.endInput(stdin);
  const late = `The subject did not exit within ${launch.timeoutMs / 1000} s. ${launch.timeoutAdvice}`;
  const clock = scope && restarting(scope.hasProgressed);
  const cancel = after(launch.timeoutMs, () => stop(breakdown("timeout", late)), clock);
  await child.exited;
  cancel();
  const exit = await child.ended;
  if (exit.failure) throw exit.failure;
  if (cause) return breakdown(cause.reason, child.withStderr(cause.detail));
  const describe = (remark = ""): string => child.withStderr(`The subject ${printExit(exit)}. ${remark}`.trimEnd());
  if (exit.status === null) return breakdown("crash", describe());
  return {
    type: "exited",
    status: exit.status,
    stdout: Buffer.concat(stdout),
    stderr: Buffer.concat(stderr),
    describe,
  };
}
