// Node.js connects a child with sockets, which Linux will not open again as /dev/stdin, /dev/stdout or /dev/stderr.
// It cannot make a plain pipe, so these are named ones. Making them takes a process, and so they are used again.

import { spawnSync } from "node:child_process";
import { closeSync, constants, existsSync, openSync } from "node:fs";
import { Socket } from "node:net";
import { join } from "node:path";
import { makeScratch } from "./scratch.ts";

const { O_RDONLY, O_WRONLY, O_RDWR, O_NONBLOCK } = constants;
/** Enough for four processes. */
const BATCH = 12;
const LONGEST_PAUSE_MS = 50;

export interface Fifos {
  /** The child's ends. Close them once it has started. */
  readonly theirs: readonly number[];
  readonly stdin: Socket;
  readonly stdout: Socket;
  readonly stderr: Socket;
  /** Call it when the child has ended and its output has been read. */
  release(): void;
}

const spare: string[] = [];
let folder: string | undefined;
let made = 0;
/** Bun and Deno cannot make a socket of a file descriptor. */
let usable = process.platform === "linux" && !process.versions.bun && !process.versions.deno;

/** Undefined where sockets will do, or have to: without `mkfifo` or a temporary folder. */
export function openFifos(): Fifos | undefined {
  if (!usable) return undefined;
  const opened: number[] = [];
  try {
    if (spare.length < 3) makeBatch();
    const paths = spare.splice(-3);
    for (const [at, path] of paths.entries()) {
      // Held open for both, so that opening either end does not wait for the other.
      const both = openSync(path, O_RDWR);
      try {
        opened.push(openSync(path, at === 0 ? O_RDONLY : O_WRONLY));
        opened.push(openSync(path, (at === 0 ? O_WRONLY : O_RDONLY) | O_NONBLOCK));
      } finally {
        closeSync(both);
      }
    }
    const ends = (side: number): number[] => opened.filter((_, at) => at % 2 === side);
    return connect(paths, ends(1), ends(0));
  } catch {
    for (const fd of opened) closeSync(fd);
    // If a folder had been in use, something has cleared it away, and the next process gets a new one.
    [usable, folder, made, spare.length] = [made > 0, undefined, 0, 0];
    return undefined;
  }
}

function makeBatch(): void {
  folder ??= makeScratch().folder;
  const paths = Array.from({ length: BATCH }, (_, at) => join(folder as string, String(made + at)));
  const program = ["/usr/bin/mkfifo", "/bin/mkfifo"].find(existsSync) ?? "mkfifo";
  if (spawnSync(program, paths, { stdio: "ignore" }).status !== 0) throw new Error("mkfifo failed");
  made += BATCH;
  spare.push(...paths);
}

function connect(paths: readonly string[], ours: readonly number[], theirs: readonly number[]): Fifos {
  const [input] = paths as [string];
  const sockets = ours.map((fd, at) => new Socket({ fd, readable: at > 0, writable: at === 0 }));
  const [stdin, stdout, stderr] = sockets as [Socket, Socket, Socket];
  let timer: NodeJS.Timeout | undefined;
  let released = false;
  // Opening a named pipe waits for a writer, so a child that opens /dev/stdin after the input has ended needs a brief one.
  const wake = (ms: number): void => {
    if (!released && touch(input)) timer = setTimeout(wake, ms, Math.min(2 * ms, LONGEST_PAUSE_MS));
  };
  stdin.on("finish", () => stdin.destroy()).on("close", () => wake(1));
  const release = (): void => {
    released = true;
    clearTimeout(timer);
    stdin.destroy();
    // A descendant that escaped and still holds one of them must not reach the next process.
    if (stdout.readableEnded && stderr.readableEnded && !touch(input)) spare.push(...paths);
  };
  return { theirs, stdin, stdout, stderr, release };
}

/** Opens a pipe for writing and closes it again. False if it has no reader. */
function touch(path: string): boolean {
  try {
    closeSync(openSync(path, O_WRONLY | O_NONBLOCK));
    return true;
  } catch {
    return false;
  }
}
