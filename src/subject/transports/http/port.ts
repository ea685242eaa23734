// A port is free between our choice of it and the server's start. A program that took it then would answer in the server's place.

import { createSocket } from "node:dgram";
import { type EventEmitter, once } from "node:events";
import { connect, createServer } from "node:net";
import { InvigilError } from "../../../errors.ts";
import { within } from "../../timer.ts";
import { addressOf } from "./client.ts";

/** These lie below the ports that Linux, macOS and Windows give to a program that asks for any. */
const [FIRST, COUNT] = [20_000, 10_000];
/** The search moves on with the clock, so that any runner comes back to a port only after its TIME_WAIT of a minute. */
const STEP_MS = 10;
/** Windows is slow to refuse a connection, and quick to accept one. */
const CONNECT_MS = 50;

let step = 0;

export interface ClaimedPort {
  readonly port: number;
  /** Call it once the server has ended. */
  release(): void;
}

const isInUse = (socket: EventEmitter): Promise<boolean> =>
  once(socket, "listening").then(
    () => false,
    ({ code }: NodeJS.ErrnoException) => code === "EADDRINUSE" || code === "EACCES",
  );

/** Undefined if a connection is accepted there, and otherwise the cause. */
export function whyUnreachable(url: URL, ms: number): Promise<string | undefined> {
  const socket = connect(addressOf(url));
  const outcome = new Promise<{ cause?: string }>((resolve) => {
    socket.on("connect", () => resolve({}));
    socket.on("error", ({ code, message }: NodeJS.ErrnoException) => resolve({ cause: code ?? message }));
  });
  return within(ms, outcome)
    .then((known) => (known ? known.cause : "ETIMEDOUT"))
    .finally(() => socket.destroy());
}

async function isTaken(url: URL): Promise<boolean> {
  const trial = createServer().listen({ ...addressOf(url), exclusive: true });
  const isBound = await isInUse(trial);
  await new Promise((resolve) => trial.close(resolve));
  // macOS and Windows let the trial listen beside a program that listens on all addresses.
  return isBound || (await whyUnreachable(url, CONNECT_MS)) === undefined;
}

/** A port that is free on both loopback addresses, and that no other runner on this machine will choose until it is released. */
export async function claimPort(): Promise<ClaimedPort> {
  for (let tries = 0; tries < COUNT; tries++) {
    step = Math.max(step + 1, Math.floor(Date.now() / STEP_MS));
    const port = FIRST + (step % COUNT);
    // The claim is a socket, since that ends with a runner that is killed. The server may want its own number for UDP too.
    const claim = createSocket("udp4").unref();
    claim.bind({ address: "127.0.0.1", port: port + COUNT, exclusive: true });
    const isTakenOn = (host: string): Promise<boolean> => isTaken(new URL(`http://${host}:${port}`));
    if (!((await isInUse(claim)) || (await isTakenOn("127.0.0.1")) || (await isTakenOn("[::1]"))))
      return { port, release: () => claim.close() };
    claim.close();
  }
  throw new InvigilError(`no port from ${FIRST} to ${FIRST + COUNT - 1} is free for the subject`);
}
