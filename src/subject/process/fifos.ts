// Node.js connects a child with sockets, which Linux will not open again as /dev/stdin, /dev/stdout or /dev/stderr.
// It cannot make a plain pipe, so these are named ones. Making them takes a process, and so they are used again.

import { spawnSync } from "node:child_process";
import { closeSync, existsSync } from "node:fs";
import { join } from "node:path";
import { FifoInput } from "./fifo-input.ts";
import { FifoOutput } from "./fifo-output.ts";
import type { ChunkListener, Pipes } from "./pipes.ts";
import { makeScratch } from "./scratch.ts";

/** For how many processes pipes are made at once. */
const BATCH = 4;
/** Each keeps two descriptors open, even after a run has ended. */
const MOST_SPARE = 8;

export interface Fifos extends Pipes {
  /** The child's ends. */
  readonly stdio: number[];
  /** Call it once the child has started, or has failed to. */
  handOver(): void;
}

interface Trio {
  readonly stdinPath: string;
  readonly stdout: FifoOutput;
  readonly stderr: FifoOutput;
}

const spare: Trio[] = [];
let folder: string | undefined;
let made = 0;
/** Bun and Deno cannot make a socket of a file descriptor. */
let usable = process.platform === "linux" && !process.versions.bun && !process.versions.deno;

/** Undefined where sockets will do, or have to: without `mkfifo` or a temporary folder. */
export function openFifos(onStdout: ChunkListener, onStderr: ChunkListener): Fifos | undefined {
  if (!usable) return undefined;
  try {
    if (spare.length === 0) makeBatch();
    const fifos = connect(spare.at(-1) as Trio, onStdout, onStderr);
    spare.pop();
    return fifos;
  } catch {
    for (const trio of spare.splice(0)) closeOutputs(trio);
    // If a folder had been in use, something has cleared it away, and the next process gets a new one.
    [usable, folder, made] = [made > 0, undefined, 0];
    return undefined;
  }
}

function makeBatch(): void {
  folder ??= makeScratch().folder;
  const stems = Array.from({ length: BATCH }, (_, at) => join(folder as string, String(made + at)));
  const paths = stems.flatMap((stem) => [`${stem}.in`, `${stem}.out`, `${stem}.err`]);
  const program = ["/usr/bin/mkfifo", "/bin/mkfifo"].find(existsSync) ?? "mkfifo";
  if (spawnSync(program, paths, { stdio: "ignore" }).status !== 0) throw new Error("mkfifo failed");
  made += BATCH;
  for (const stem of stems)
    spare.push({
      stdinPath: `${stem}.in`,
      stdout: new FifoOutput(`${stem}.out`),
      stderr: new FifoOutput(`${stem}.err`),
    });
}

function connect(trio: Trio, onStdout: ChunkListener, onStderr: ChunkListener): Fifos {
  const { stdout, stderr } = trio;
  const outputs = [stdout.open(onStdout), stderr.open(onStderr)];
  const stdin = new FifoInput(trio.stdinPath);
  let isReleased = false;
  return {
    stdio: [stdin.theirs, ...outputs],
    handOver: () => closeSync(stdin.theirs),
    write: (text) => stdin.write(text),
    endInput: (last) => stdin.end(last),
    destroy() {
      // By then the pipes may be another process's.
      if (isReleased) return;
      stdin.destroy();
      closeOutputs(trio);
    },
    async drain() {
      await Promise.all([stdout.drain(), stderr.drain()]);
      isReleased = true;
      // A descendant that escaped and still holds one of them must not reach the next process.
      const isFree = stdin.release() && stdout.release() && stderr.release();
      if (isFree && spare.length < MOST_SPARE) spare.push(trio);
      else closeOutputs(trio);
    },
  };
}

function closeOutputs({ stdout, stderr }: Trio): void {
  stdout.destroy();
  stderr.destroy();
}
