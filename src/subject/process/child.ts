import type { ChildProcess } from "node:child_process";
import { addAbortListener } from "node:events";
import { existsSync } from "node:fs";
import { InvigilError, messageOf } from "../../errors.ts";
import { after, deferred, within } from "../timer.ts";
import { openFifos } from "./fifos.ts";
import type { Launch } from "./launch.ts";
import { type ChunkListener, type Pipes, pipesOf } from "./pipes.ts";
import { killTree, spawnTree } from "./process-tree.ts";
import { StderrTail } from "./stderr-tail.ts";
import { WholeLines } from "./whole-lines.ts";

/** How long the pipes may stay open after the exit. Only a descendant that left the process group holds them. */
const DRAIN_MS = 500;

export interface Exit {
  readonly status: number | null;
  readonly signal: string | null;
  /** Set when the program could not be started at all. */
  readonly failure?: InvigilError | undefined;
}

export const printExit = ({ status, signal }: Exit): string =>
  signal === null ? `exited with status ${status}` : `was killed by ${signal}`;

/** One process of a subject, and its descendants. */
export class Child {
  /** Settles when the process has ended and its output has been read. */
  readonly ended: Promise<Exit>;
  /** Settles when the process itself has ended. */
  readonly exited: Promise<Exit>;
  /** For how long the descendants that outlive the process may go on. */
  graceMs = 0;
  private readonly killed = deferred();
  private readonly process: ChildProcess;
  private readonly pipes: Pipes;
  private readonly stderrTail: StderrTail;

  /** Without `onStdout`, that stream is a log, and is shown as stderr is. */
  constructor(launch: Launch, onStdout?: ChunkListener, onStderr?: ChunkListener) {
    launch.signal?.throwIfAborted();
    this.stderrTail = new StderrTail(launch.maxStderr);
    const show = launch.onStderr;
    const logs = show && { stdout: new WholeLines(show), stderr: new WholeLines(show) };
    const takeStdout: ChunkListener = onStdout ?? ((chunk) => logs?.stdout.push(chunk));
    const takeStderr: ChunkListener = (chunk) => {
      logs?.stderr.push(chunk);
      this.stderrTail.push(chunk);
      onStderr?.(chunk);
    };
    const fifos = openFifos(takeStdout, takeStderr);
    try {
      this.process = spawnTree(launch.command, { cwd: launch.cwd, env: launch.env, stdio: fifos?.stdio ?? "pipe" });
    } catch (error) {
      fifos?.destroy();
      throw cannotStart(launch, error);
    } finally {
      fifos?.handOver();
    }
    this.pipes = fifos ?? pipesOf(this.process, takeStdout, takeStderr);
    this.exited = new Promise<Exit>((resolve) => {
      this.process.on("error", (error) => resolve({ status: null, signal: null, failure: cannotStart(launch, error) }));
      this.process.on("exit", (status, signal) => resolve({ status, signal }));
    });
    this.ended = this.exited.then(async (exit) => {
      if (this.graceMs > 0 && hasGroup(this.process.pid)) await within(this.graceMs, this.killed.promise);
      killTree(this.process.pid);
      const cancel = after(DRAIN_MS, () => this.kill());
      await this.pipes.drain();
      cancel();
      logs?.stdout.end();
      logs?.stderr.end();
      return exit;
    });
    const abort = launch.signal && addAbortListener(launch.signal, () => this.kill());
    if (abort) this.ended.then(() => abort[Symbol.dispose]());
  }

  write(text: string): void {
    this.pipes.write(text);
  }

  endInput(last?: string | Uint8Array): void {
    this.pipes.endInput(last);
  }

  /** Ends the process and its descendants, and stops listening. */
  kill(): void {
    this.killed.resolve();
    killTree(this.process.pid);
    this.pipes.destroy();
  }

  /** Kills the process, and waits until its descendants too have let go of its pipes, and so of their locks and ports. */
  killAndWait(): Promise<Exit> {
    killTree(this.process.pid);
    return this.ended.finally(() => this.kill());
  }

  /** A sentence, followed by the end of what the process wrote on stderr. */
  withStderr(sentence: string): string {
    const text = this.stderrTail.text();
    return text === "" ? sentence : `${sentence}\n${text}`;
  }
}

/** Whether any process is left in the group that this one led. */
function hasGroup(pid: number | undefined): boolean {
  try {
    return pid !== undefined && process.platform !== "win32" && process.kill(-pid, 0);
  } catch {
    return false;
  }
}

function cannotStart({ command: [program = ""], cwd }: Launch, error: unknown): InvigilError {
  const { code } = error as NodeJS.ErrnoException;
  const refuse = (cause: string, hint?: string): InvigilError =>
    new InvigilError(`cannot start ${JSON.stringify(program)}: ${cause}`, { hint });
  if (cwd !== undefined && !existsSync(cwd)) return refuse(`its folder ${cwd} does not exist`);
  if (code === "EACCES") return refuse("it is not executable", "Put its interpreter before it, or chmod +x it.");
  if (code === "EMFILE") return refuse("too many files are open", "Use fewer --jobs, or raise ulimit -n.");
  if (code !== "ENOENT") return refuse(messageOf(error));
  const hint = /\s/.test(program)
    ? "No shell is used: give the program and each argument as separate words."
    : undefined;
  return refuse("there is no such program", hint);
}
