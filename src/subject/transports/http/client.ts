import { addAbortListener } from "node:events";
import { connect, isIP, type Socket } from "node:net";
import { type Answer, type Breakdown, breakdown } from "../../answer.ts";
import type { Limits } from "../../process/launch.ts";
import type { Scope } from "../../request.ts";
import { QUIET_MS, restarting, within } from "../../timer.ts";
import { encodeRequest, type HttpRequest, valuesOf } from "./input.ts";
import { ResponseParser } from "./parser.ts";
import { ResponseReader } from "./response.ts";

const OVERRUN =
  "More bytes followed the end of the response. One to HEAD, a 204 and a 304 have no body, and Content-Length counts bytes.";

export interface Sent {
  /** A crash means that the connection was refused or lost. */
  readonly answer: Answer;
  /** Settles when the server has closed the connection or kept quiet, or with a breakdown if it sent more. */
  readonly late?: Promise<Breakdown | undefined> | undefined;
}

/** Where to connect for a URL. */
export const addressOf = ({ hostname, port, protocol }: URL): { host: string; port: number } => ({
  host: hostname.replace(/^\[|\]$/g, ""),
  port: +port || (protocol === "https:" ? 443 : 80),
});

/** Sends one request on a connection of its own. */
export async function send(base: URL, request: HttpRequest, limits: Limits, scope: Scope | undefined): Promise<Sent> {
  const reader = new ResponseReader(request.events, base.port, limits);
  const parser = new ResponseParser(request.method, reader);
  await parser.ready;
  const socket = await open(base, request);
  const abort = limits.signal && addAbortListener(limits.signal, () => socket.destroy(new Error("aborted")));
  const ending = new Promise<Breakdown | undefined>((resolve) => {
    socket.on("data", (chunk: Buffer) => parser.feed(chunk) || resolve(breakdown("protocol", OVERRUN)));
    socket.on("error", (error) => parser.end(error)).on("end", () => parser.end());
    socket.on("close", () => resolve(undefined));
  });
  const hangUp = (): void => {
    abort?.[Symbol.dispose]();
    socket.destroy();
    parser.destroy();
    reader.close();
  };
  socket.write(encodeRequest(request, base));
  const clock = scope && restarting(scope.hasProgressed);
  const outcome = await within(limits.timeoutMs, reader.outcome, clock);
  const answer = outcome ? await outcome.toAnswer() : breakdown("timeout", reader.describeTimeout());
  if (answer.type !== "breakdown" && outcome?.isWhole)
    return { answer, late: within(QUIET_MS, ending).finally(hangUp) };
  hangUp();
  return { answer };
}

async function open(base: URL, { headers }: HttpRequest): Promise<Socket> {
  const address = addressOf(base);
  if (base.protocol === "http:") return connect({ ...address, noDelay: true });
  const name = (valuesOf(headers, "host")?.[0] ?? base.host).replace(/:\d*$/, "");
  const isAddress = name.startsWith("[") || isIP(name) !== 0;
  return (await import("node:tls")).connect({ ...address, servername: isAddress ? undefined : name });
}
