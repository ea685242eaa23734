import { createRequire } from "node:module";
import type { MessagePort } from "node:worker_threads";
import { InvigilError } from "../errors.ts";
import { once } from "../once.ts";
import { packageFile } from "../package.ts";
import type { Operations } from "./messages.ts";

/** The thread waits for nothing but the system, so this long a silence means that it has died. */
const PATIENCE_MS = 30_000;

const threads = once((): typeof import("node:worker_threads") => createRequire(import.meta.url)("node:worker_threads"));

/** One for the life of the process, which it never keeps alive. It remembers the ports that earlier runs have used. */
let thread: { readonly port: MessagePort; readonly done: Int32Array } | undefined;

export const sharedNumber = (): Int32Array => new Int32Array(new SharedArrayBuffer(4));

function startThread(): NonNullable<typeof thread> {
  const { MessageChannel, Worker } = threads();
  const { port1, port2 } = new MessageChannel();
  const done = sharedNumber();
  // The program's own loaders and flags are not meant for it.
  const options = { workerData: { port: port2, done }, transferList: [port2], execArgv: [], env: {} };
  new Worker(packageFile("dist/mock-thread.js"), options).unref();
  return { port: port1, done };
}

/** Runs an operation on the servers' thread, and waits for it. It is brief, and blocking keeps every transport simple. */
export function call<Name extends keyof Operations>(
  name: Name,
  args: Parameters<Operations[Name]>,
  transfer: ArrayBuffer[] = [],
): Awaited<ReturnType<Operations[Name]>> {
  thread ??= startThread();
  const { port, done } = thread;
  Atomics.store(done, 0, 0);
  port.postMessage([name, ...args], transfer);
  // The signal that ended the previous call may arrive only now, and wake this one early.
  while (Atomics.load(done, 0) === 0) {
    if (Atomics.wait(done, 0, 0, PATIENCE_MS) !== "timed-out") continue;
    thread = undefined;
    throw new InvigilError("the scripted HTTP server has stopped responding");
  }
  const { result, error } = threads().receiveMessageOnPort(port)?.message ?? {};
  if (error !== undefined) throw new InvigilError(`the scripted HTTP server failed: ${error}`);
  return result;
}
