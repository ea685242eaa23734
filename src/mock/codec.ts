import { printJson } from "../json/index.ts";
import { DEFAULT_STATUS, type ObservedRequest, type ScriptedReply } from "../judge/script.ts";
import { TooLargeError } from "../memory/room.ts";
import { decompress } from "../subject/content-encoding.ts";
import { byName, decodeBody, decodeHeaders } from "../subject/http-message.ts";
import {
  allowsBody,
  type EncodedReply,
  MOST_UPLOAD_MIB,
  type RawRequest,
  type ServerLog,
  TOO_MUCH,
} from "./messages.ts";

export interface Observed {
  readonly requests: ObservedRequest[];
  /** What made the server stop early, or what it could not read, as a sentence. */
  readonly violation: string | undefined;
}

export function encodeReply(reply: ScriptedReply): EncodedReply {
  const { status = DEFAULT_STATUS, json, body = "", bodyBase64, delay = 0, drop = false, cutAfter } = reply;
  const bytes =
    bodyBase64 === undefined
      ? new TextEncoder().encode(json === undefined ? body : printJson(json))
      : new Uint8Array(Buffer.from(bodyBase64, "base64"));
  const given = Object.entries(reply.headers ?? {});
  const headers = given.flatMap(([name, values]) => [values].flat().flatMap((value) => [name, value]));
  const has = (wanted: string): boolean => given.some(([name]) => name.toLowerCase() === wanted);
  if (json !== undefined && !has("content-type")) headers.push("Content-Type", "application/json");
  if ((allowsBody(status) || bytes.length > 0) && !has("content-length") && !has("transfer-encoding"))
    headers.push("Content-Length", String(bytes.length));
  // Some clients silently resend a request that was dropped on a reused connection.
  if (!has("connection")) headers.push("Connection", "close");
  return { status, headers, body: bytes, delayMs: delay * 1000, drop, cutAfter };
}

/** A body that cannot be read fails the case, since it must not pass for one that lacks some text. */
export function decodeRecording({ requests, violation }: ServerLog): Observed {
  let left = MOST_UPLOAD_MIB * 2 ** 20;
  const decoded = requests.map((request, at) => {
    const headers = decodeHeaders(request.headers);
    const content = request.body && decompress(request.body, headers, left);
    if (content?.type === "bytes") left -= content.bytes.length;
    if (content?.type === "too long") violation ??= `${TOO_MUCH}, counted after decompression.`;
    if (content?.type === "unreadable") violation ??= `The body of request ${at + 1} ${content.cause}.`;
    try {
      return decodeRequest(request, headers, content?.type === "bytes" ? content.bytes : undefined);
    } catch (error) {
      if (!(error instanceof TooLargeError)) throw error;
      violation ??= `The body of request ${at + 1} ${error.message}.`;
      return decodeRequest(request, headers, undefined);
    }
  });
  return { requests: decoded, violation };
}

function decodeRequest(
  { method, target, origin, waitedMs }: RawRequest,
  headers: ObservedRequest["headers"],
  body: Uint8Array | undefined,
): ObservedRequest {
  const mark = target.includes("?") ? target.indexOf("?") : target.length;
  return {
    method,
    target,
    path: target.slice(0, mark),
    query: byName(new URLSearchParams(target.slice(mark)), (values) => (values.length > 1 ? values : `${values[0]}`)),
    headers,
    ...(body && decodeBody(body)),
    origin: origin === 0 ? "main" : "other",
    // Timers count whole milliseconds, and may fire within the last one.
    ...(waitedMs !== undefined && { waited: Math.ceil(waitedMs) / 1000 }),
  };
}
