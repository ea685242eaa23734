// The runner's end of the line to the servers' thread.
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import { InvigilError } from "../errors.ts";
import { packageFile } from "../package.ts";
import {
  type ChosenReply,
  type EncodedReply,
  type Operations,
  PATIENCE_MS,
  type Question,
  type RawRequest,
} from "./messages.ts";

/** By a server's id, what chooses the replies that the thread does not deal by itself. */
export const choosers = new Map<number, (index: number, request: RawRequest) => EncodedReply | undefined>();

export const sharedNumber = (): Int32Array => new Int32Array(new SharedArrayBuffer(4));

/** One for the life of the process, which it never keeps alive. It remembers the ports that earlier runs have used. */
let thread: { readonly port: MessagePort; readonly done: Int32Array; answerPending(): void } | undefined;

function startThread(): NonNullable<typeof thread> {
  const [calls, { port1: questions, port2: theirs }] = [new MessageChannel(), new MessageChannel()];
  const done = sharedNumber();
  const workerData = { port: calls.port2, questions: theirs, done };
  // The program's own loaders and flags are not meant for it.
  const options = { workerData, transferList: [calls.port2, theirs], execArgv: [], env: {} };
  new Worker(packageFile("dist/mock-thread.js"), options).unref();
  const answer = ([id, index, request]: Question): void =>
    questions.postMessage([id, index, choosers.get(id)?.(index, request)] satisfies ChosenReply);
  questions.on("message", answer).unref();
  const answerPending = (): void => {
    for (let next = receiveMessageOnPort(questions); next; next = receiveMessageOnPort(questions)) answer(next.message);
  };
  return { port: calls.port1, done, answerPending };
}

/**
 * Runs an operation on the servers' thread, and waits for it. It is brief, and blocking keeps every transport simple.
 * Each whole request that came before it has then taken its reply.
 */
export function call<Name extends keyof Operations>(
  name: Name,
  args: Parameters<Operations[Name]>,
  transfer: ArrayBuffer[] = [],
): Awaited<ReturnType<Operations[Name]>> {
  thread ??= startThread();
  const { port, done, answerPending } = thread;
  Atomics.store(done, 0, 0);
  port.postMessage([name, ...args], transfer);
  // The signal that ended the previous call may arrive only now, and wake this one early.
  while (Atomics.load(done, 0) === 0) {
    if (Atomics.wait(done, 0, 0, PATIENCE_MS) !== "timed-out") continue;
    thread = undefined;
    throw new InvigilError("the scripted HTTP server has stopped responding");
  }
  const { result, error } = receiveMessageOnPort(port)?.message ?? {};
  if (error !== undefined) throw new InvigilError(`the scripted HTTP server failed: ${error}`);
  answerPending();
  return result;
}
