// A client that is slow to read finds several chunks at once, and its parser never meets the split that a case is about.
// TCP does not tell a sender what has been read, but Linux lists it for every socket of the machine.
import { readFile } from "node:fs/promises";
import type { Socket } from "node:net";
import { setTimeout } from "node:timers/promises";

const LONGEST_PAUSE_MS = 100;

/** One reading serves all the streams that ask while the one before is under way. */
let [last, next]: [Promise<unknown>, Promise<string> | undefined] = [Promise.resolve(), undefined];

function readSockets(): Promise<string> {
  next ??= last.then(async () => {
    [last, next] = [next as Promise<string>, undefined];
    const tables = ["/proc/net/tcp", "/proc/net/tcp6"].map((file) => readFile(file, "latin1").catch(() => ""));
    return (await Promise.all(tables)).join("");
  });
  return next;
}

const hex = (port = 0): string => port.toString(16).toUpperCase().padStart(4, "0");

/** Resolves when the client has taken all that was sent to it, or at once where the system does not say. */
export async function untilRead({ localPort, remotePort }: Socket, signal: AbortSignal): Promise<void> {
  // The client's end: its port, our address, the state "established", and the bytes that it has yet to send and to read.
  const hasUnread = new RegExp(`:${hex(remotePort)} \\w+:${hex(localPort)} 01 \\w{8}:(?!0{8})`);
  for (let pauseMs = 1; hasUnread.test(await readSockets()); pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS))
    await setTimeout(pauseMs, undefined, { signal });
}
