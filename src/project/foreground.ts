import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { InvigilError } from "../errors.ts";
import { causeOf } from "../files/read.ts";
import { NO_SECRETS, type Secrets } from "../secrets/secrets.ts";
import { passLines } from "../subject/process/whole-lines.ts";

const FORWARDED: readonly NodeJS.Signals[] =
  process.platform === "win32" ? [] : ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR2"];

export type ProgramExit = { readonly status: number } | { readonly signal: NodeJS.Signals };

interface Options {
  /** They are masked in what it prints. */
  readonly secrets: Secrets;
  /** Added to our own environment. */
  readonly env?: Readonly<Record<string, string>>;
  /** What to do if it cannot be started. */
  readonly hint: string;
}

/** Runs a program on this process's streams, and passes signals on to it. */
export async function runInForeground(
  [program = "", ...args]: readonly string[],
  { secrets, env, hint }: Options,
): Promise<ProgramExit> {
  const output = secrets === NO_SECRETS ? "inherit" : "pipe";
  // On Windows, a program such as npx is a script, which only cross-spawn can start.
  const { spawn } =
    process.platform === "win32" ? (await import("cross-spawn")).default : await import("node:child_process");
  // It stays in this process group, so that a runner that kills the group kills it too.
  const child = spawn(program, args, { stdio: ["inherit", output, output], env: { ...process.env, ...env } });
  for (const name of ["stdout", "stderr"] as const)
    if (child[name]) passLines(child[name], (text) => process[name].write(secrets.text(text)));
  const closed = new Promise((resolve) => child.on("close", resolve));
  const forward = (signal: NodeJS.Signals): boolean => child.kill(signal);
  for (const signal of FORWARDED) process.on(signal, forward);
  try {
    const [status, signal] = await once(child, "exit");
    // A process that it left behind may hold the pipes open.
    await Promise.race([closed, setTimeout(1000, undefined, { ref: false })]);
    for (const stream of child.stdio) stream?.destroy();
    return signal === null ? { status } : { signal };
  } catch (error) {
    throw new InvigilError(`cannot start ${JSON.stringify(program)}: ${causeOf(error)}`, { hint });
  } finally {
    for (const signal of FORWARDED) process.off(signal, forward);
  }
}
