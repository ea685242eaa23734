import type { ServerResponse } from "node:http";
import { finished } from "node:stream/promises";
import { setImmediate, setTimeout } from "node:timers/promises";
import type { HeaderValue } from "../judge/script.ts";
import { allowsBody, type EncodedReply } from "./messages.ts";
import { untilRead } from "./unread.ts";

/** What the sending of one reply waits for, and tells. */
export interface Sending {
  /** Aborts when the connection closes. */
  readonly signal: AbortSignal;
  reachTurn(turn: number): Promise<void>;
  /** Before each part of the reply. */
  onPart(): void;
  /**
   * Runs just before the last bytes leave. After that the client may run first, and one that waits exactly long enough
   * would seem to have been early.
   */
  onEnd(): void;
}

/** An HTTP date has whole seconds. */
const printHeader = (value: HeaderValue): string =>
  typeof value === "string" ? value : new Date(Math.ceil(Date.now() / 1000 + value.dateIn) * 1000).toUTCString();

/** Rejects if the connection closes first, or if Node.js refuses a header. */
export async function sendReply(reply: EncodedReply, response: ServerResponse, sending: Sending): Promise<void> {
  const { status, body, chunks, ending } = reply;
  const { signal } = sending;
  const { req: request } = response;
  if (reply.delayMs > 0) await setTimeout(reply.delayMs, undefined, { signal });
  response.sendDate = false;
  response.writeHead(status, reply.headers.map(printHeader));
  sending.onPart();
  if (reply.drop) {
    sending.onEnd();
    request.socket.destroy();
    return;
  }
  // Node would drop a body that the status does not allow, but what a client does with one may be what is tested.
  const sink = allowsBody(status) || request.method === "HEAD" ? response : request.socket;
  // Whatever needs no wait leaves together, or a client could close between the last chunk and the end.
  const gather = (): void => {
    request.socket.cork();
    process.nextTick(() => request.socket.uncork());
  };
  gather();
  response.flushHeaders();
  let sent = 0;
  for (const { length, delayMs, turn } of chunks) {
    if (turn > 0) await sending.reachTurn(turn);
    if (reply.isChunked) {
      await setImmediate();
      await untilRead(request.socket, signal);
      await setTimeout(delayMs, undefined, { signal });
    }
    sending.onPart();
    gather();
    sink.write(body.subarray(sent, sent + length));
    sent += length;
  }
  if (ending === "hold") return;
  sending.onEnd();
  // Closing on a client that is still sending would reset the connection, and could take the reply with it.
  if (reply.early && ending === "end" && !response.chunkedEncoding) {
    if (reply.headers.includes("close")) request.socket.end();
    await finished(request, { signal });
  }
  if (ending === "end") response.end();
  else request.socket.destroySoon();
}
