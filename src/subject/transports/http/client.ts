import * as http from "node:http";
import { groupBy } from "../../../group-by.ts";
import { withoutParts } from "../../../json/index.ts";
import { decodeBody, decodeHeaders } from "../../../text/http-message.ts";
import { type Answer, breakdown } from "../../answer.ts";
import { type Limits, pastLineLimit } from "../../process/launch.ts";
import type { Scope } from "../../request.ts";
import { restarting, within } from "../../timer.ts";
import type { HttpRequest } from "./input.ts";

const MOST_HEAD_KIB = 64;
const SHAPE = { members: { headers: { text: true, caseless: true } } };
const VOLATILE = ["/headers/date"];

/** Sends one request on a connection of its own. A crash means that the connection was refused or lost. */
export async function send(base: URL, request: HttpRequest, limits: Limits, scope: Scope | undefined): Promise<Answer> {
  const { method, path, body } = request;
  const named = groupBy(request.headers, ([name]) => name.toLowerCase()).values();
  const headers = Object.fromEntries(
    Array.from(named, (all) => [all[0][0], all.length > 1 ? all.map(([, value]) => value) : all[0][1]]),
  );
  const client = base.protocol === "https:" ? await import("node:https") : http;
  const outgoing = client.request(base, {
    method,
    path: path === "*" ? path : base.pathname.replace(/\/$/, "") + path,
    headers,
    agent: false,
    maxHeaderSize: MOST_HEAD_KIB * 1024,
    signal: limits.signal,
  });
  outgoing.maxHeadersCount = 0;
  const answer = new Promise<Answer>((resolve) => {
    const fail = (error: NodeJS.ErrnoException): void => resolve(failureOf(error));
    const switched = (response: http.IncomingMessage): void => resolve(answerOf(response, [], base, limits));
    outgoing.on("error", fail).on("upgrade", switched).on("connect", switched);
    outgoing.on("close", () => outgoing.socket?.destroy());
    outgoing.on("response", (response) => {
      const chunks: Buffer[] = [];
      let size = 0;
      response.on("error", fail).on("end", () => resolve(answerOf(response, chunks, base, limits)));
      response.on("data", (chunk: Buffer) => {
        size += chunk.length;
        if (size > limits.maxLine) resolve(breakdown("protocol", pastLineLimit(limits)));
        else chunks.push(chunk);
      });
    });
  });
  outgoing.end(body);
  const late = `No whole response came within ${limits.timeoutMs / 1000} s. ${limits.timeoutAdvice}`;
  const clock = scope && restarting(scope.hasProgressed);
  return (
    (await within(limits.timeoutMs, answer, clock).finally(() => outgoing.destroy())) ?? breakdown("timeout", late)
  );
}

function failureOf({ code = "", message }: NodeJS.ErrnoException): Answer {
  if (code === "HPE_HEADER_OVERFLOW")
    return breakdown("protocol", `The response has more than ${MOST_HEAD_KIB} KiB of headers.`);
  if (code.startsWith("HPE_")) return breakdown("protocol", `The response is not valid HTTP/1.1 (${message}).`);
  return breakdown("crash", `The connection ended before a whole response came (${message || code}).`);
}

function answerOf(response: http.IncomingMessage, chunks: Buffer[], { port }: URL, { maxDepth }: Limits): Answer {
  const headers = decodeHeaders(response.rawHeaders.map((text) => withoutPort(text, port)));
  const bytes = Buffer.concat(chunks);
  const body =
    port && bytes.includes(port) ? Buffer.from(withoutPort(bytes.toString("latin1"), port), "latin1") : bytes;
  const value = { status: response.statusCode as number, headers, ...decodeBody(body, maxDepth) };
  return { type: "value", value: withoutParts(value, VOLATILE), shape: SHAPE, forPatterns: value };
}

/** The server's port differs from run to run. With 0 in its place, an address is still a URL and a body still JSON. */
function withoutPort(text: string, port: string): string {
  if (port === "" || !text.includes(port)) return text;
  const before = String.raw`(?:127\.0\.0\.1|0\.0\.0\.0|localhost|\[::1?\])(?::|%3A)|(?<![a-z])port\W{1,4}`;
  return text.replace(new RegExp(`(${before})${port}(?!\\d)`, "gi"), (_, start) => `${start}0`);
}
