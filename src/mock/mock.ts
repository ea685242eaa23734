import { createRequire } from "node:module";
import type { MessagePort } from "node:worker_threads";
import { InvigilError } from "../errors.ts";
import { PAST_THE_END, type Script } from "../judge/script.ts";
import { once } from "../once.ts";
import { packageFile } from "../package.ts";
import { decodeRecording, encodeReply, type Observed } from "./codec.ts";
import { HOST, type Operations } from "./messages.ts";

/** The runner's handle on the server of one attempt at a case. */
export interface Mock {
  /** The main origin and, if it was asked for, the other. */
  readonly urls: readonly string[];
  /** Comes after listening, since a reply may hold an address. */
  load(script: Script): void;
  /** Rises whenever an item of `replies` is taken or sent. */
  progress(): number;
  /** Closes the ports and every connection. */
  close(): Observed;
}

let nextId = 0;

export function openMock(origins: 1 | 2): Mock {
  const id = nextId++;
  const progress = sharedNumber();
  return {
    urls: call("listen", [id, origins]).map((port) => `http://${HOST}:${port}`),
    load(script) {
      const replies = (script.replies ?? []).map(encodeReply);
      const otherwise = encodeReply(script.otherwise ?? PAST_THE_END);
      const bodies = [...replies, otherwise].map(({ body }) => body.buffer);
      call("load", [id, { replies, otherwise, progress }], bodies);
    },
    progress: () => Atomics.load(progress, 0),
    close: () => decodeRecording(call("close", [id])),
  };
}

/** The thread waits for nothing but the system, so this long a silence means that it has died. */
const PATIENCE_MS = 30_000;

const threads = once((): typeof import("node:worker_threads") => createRequire(import.meta.url)("node:worker_threads"));

/** One for the life of the process, which it never keeps alive. It remembers the ports that earlier runs have used. */
let thread: { readonly port: MessagePort; readonly done: Int32Array } | undefined;

const sharedNumber = (): Int32Array => new Int32Array(new SharedArrayBuffer(4));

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
function call<Name extends keyof Operations>(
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
