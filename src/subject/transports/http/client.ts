import { addAbortListener } from "node:events";
import type { IncomingMessage } from "node:http";
import { connect, isIP, type Socket } from "node:net";
import { withoutParts } from "../../../json/index.ts";
import { TooLargeError } from "../../../memory/room.ts";
import { type Answer, type Breakdown, breakdown } from "../../answer.ts";
import { decompress } from "../../content-encoding.ts";
import { decodeBody, decodeHeaders } from "../../http-message.ts";
import { type Limits, pastLineLimit } from "../../process/launch.ts";
import type { Scope } from "../../request.ts";
import { deferred, QUIET_MS, restarting, within } from "../../timer.ts";
import { encodeRequest, type HttpRequest, valuesOf } from "./input.ts";
import { MOST_HEAD_KIB, ResponseParser } from "./parser.ts";

const SHAPE = { members: { headers: { text: true, caseless: true }, body: { bytes: true } } } as const;
const VOLATILE = ["/headers/date"];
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
  const chunks: Buffer[] = [];
  let [size, isSwitched] = [0, false];
  const { promise: outcome, resolve: settle } = deferred<IncomingMessage | Breakdown>();
  const parser = new ResponseParser(request.method, {
    data(chunk) {
      size += chunk.length;
      if (size > limits.maxLine) settle(breakdown("protocol", pastLineLimit(limits)));
      else chunks.push(chunk);
    },
    end(response, switched) {
      isSwitched = switched;
      settle(response);
    },
    error: (error) => settle(failureOf(error)),
  });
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
  };
  socket.write(encodeRequest(request, base));
  const silence = `No whole response came within ${limits.timeoutMs / 1000} s. ${limits.timeoutAdvice}`;
  const clock = scope && restarting(scope.hasProgressed);
  const response = (await within(limits.timeoutMs, outcome, clock)) ?? breakdown("timeout", silence);
  const answer = "reason" in response ? response : answerOf(response, Buffer.concat(chunks.splice(0)), base, limits);
  if (answer.type !== "breakdown" && !isSwitched) return { answer, late: within(QUIET_MS, ending).finally(hangUp) };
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

function failureOf({ code = "", message }: NodeJS.ErrnoException): Breakdown {
  if (code === "HPE_HEADER_OVERFLOW")
    return breakdown("protocol", `The response has more than ${MOST_HEAD_KIB} KiB of headers.`);
  if (code.startsWith("HPE_")) return breakdown("protocol", `The response is not valid HTTP/1.1 (${message}).`);
  return breakdown("crash", `The connection ended before a whole response came (${message || code}).`);
}

function answerOf(response: IncomingMessage, sent: Buffer, { port }: URL, limits: Limits): Answer {
  const status = response.statusCode as number;
  const headers = decodeHeaders(response.rawHeaders.map((text) => withoutPort(text, port)));
  // A range is one of the encoded bytes, and cannot be decoded alone.
  const content = decompress(sent, status === 206 ? {} : headers, limits.maxLine);
  if (content.type === "too long") return breakdown("protocol", pastLineLimit(limits));
  if (content.type !== "bytes") return breakdown("protocol", `The response's body ${content.cause}.`);
  const bytes = Buffer.from(content.bytes.buffer, content.bytes.byteOffset, content.bytes.length);
  const body =
    port && bytes.includes(port) ? Buffer.from(withoutPort(bytes.toString("latin1"), port), "latin1") : bytes;
  try {
    const value = { status, headers, ...decodeBody(body, limits.maxDepth) };
    return { type: "value", value: withoutParts(value, VOLATILE), shape: SHAPE, forPatterns: value };
  } catch (error) {
    if (!(error instanceof TooLargeError)) throw error;
    return breakdown("protocol", `The response's body ${error.message}.`);
  }
}

/** The server's port differs from run to run. With 0 in its place, an address is still a URL and a body still JSON. */
function withoutPort(text: string, port: string): string {
  if (port === "" || !text.includes(port)) return text;
  const before = String.raw`(?:127\.0\.0\.1|0\.0\.0\.0|localhost|\[::1?\])(?::|%3A)|(?<![a-z])port\W{1,4}`;
  return text.replace(new RegExp(`(${before})${port}(?!\\d)`, "gi"), (_, start) => `${start}0`);
}
