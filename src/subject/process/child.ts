import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { addAbortListener } from "node:events";
import { existsSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { InvigilError, messageOf } from "../../errors.ts";
import { after } from "../timer.ts";
import type { Launch } from "./launch.ts";
import { killTree, spawnTree } from "./process-tree.ts";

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
  private readonly process: ChildProcessWithoutNullStreams;
  private readonly maxStderr: number;
  private stderrChunks: Buffer[] = [];
  private stderrBytes = 0;

  constructor(launch: Launch, onStdout: (chunk: Buffer) => void) {
    launch.signal?.throwIfAborted();
    this.maxStderr = launch.maxStderr;
    try {
      this.process = spawnTree(launch.command, { cwd: launch.cwd, env: launch.env });
    } catch (error) {
      throw cannotStart(launch, error);
    }
    const { stdin, stdout, stderr, pid } = this.process;
    const decoder = launch.onStderr && new StringDecoder();
    // Ignore a closed pipe: the exit reports the cause.
    stdin?.on("error", () => {});
    stdout?.on("data", onStdout);
    stderr?.on("data", (chunk: Buffer) => {
      if (decoder) launch.onStderr?.(decoder.write(chunk));
      this.keep(chunk);
    });
    this.ended = new Promise((resolve) => {
      let cancel: (() => void) | undefined;
      this.process.on("error", (error) => resolve({ status: null, signal: null, failure: cannotStart(launch, error) }));
      this.process.on("exit", () => {
        killTree(pid);
        cancel = after(DRAIN_MS, () => this.kill());
      });
      this.process.on("close", (status, signal) => {
        cancel?.();
        resolve({ status, signal });
      });
    });
    const abort = launch.signal && addAbortListener(launch.signal, () => this.kill());
    if (abort) this.ended.then(() => abort[Symbol.dispose]());
  }

  write(text: string): void {
    this.process.stdin?.write(text);
  }

  endInput(last?: string | Uint8Array): void {
    this.process.stdin?.end(last);
  }

  /** Ends the process and its descendants, and stops listening. */
  kill(): void {
    killTree(this.process.pid);
    for (const pipe of this.process.stdio ?? []) pipe?.destroy();
  }

  /** A sentence, followed by the end of what the process wrote on stderr. */
  withStderr(sentence: string): string {
    const all = Buffer.concat(this.stderrChunks);
    const text = all.toString("utf8", Math.max(0, all.length - this.maxStderr)).trimEnd();
    return text === "" ? sentence : `${sentence}\n${text}`;
  }

  private keep(chunk: Buffer): void {
    this.stderrChunks.push(chunk);
    this.stderrBytes += chunk.length;
    if (this.stderrBytes <= 2 * this.maxStderr) return;
    this.stderrChunks = [Buffer.concat(this.stderrChunks).subarray(this.stderrBytes - this.maxStderr)];
    this.stderrBytes = this.maxStderr;
  }
}

function cannotStart({ command: [program = ""], cwd }: Launch, error: unknown): InvigilError {
  const { code } = error as NodeJS.ErrnoException;
  const refuse = (cause: string, hint?: string): InvigilError =>
    new InvigilError(`cannot start ${JSON.stringify(program)}: ${cause}`, { hint });
  if (cwd !== undefined && !existsSync(cwd)) return refuse(`its folder ${cwd} does not exist`);
  if (code === "EACCES") return refuse("it is not executable", "Put its interpreter before it, or chmod +x it.");
  if (code !== "ENOENT") return refuse(messageOf(error));
  const hint = /\s/.test(program)
    ? "No shell is used: give the program and each argument as separate words."
    : undefined;
  return refuse("there is no such program", hint);
}
