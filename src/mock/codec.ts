import { printJson } from "../json/index.ts";
import { DEFAULT_STATUS, type ObservedRequest, type ScriptedReply } from "../judge/script.ts";
import { byName, decodeBody, decodeHeaders } from "../text/http-message.ts";
import type { EncodedReply, RawRequest } from "./messages.ts";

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
  if (status !== 204 && status !== 304 && !has("content-length") && !has("transfer-encoding"))
    headers.push("Content-Length", String(bytes.length));
  // Some clients silently resend a request that was dropped on a reused connection.
  if (!has("connection")) headers.push("Connection", "close");
  return { status, headers, body: bytes, delayMs: delay * 1000, drop, cutAfter };
}

export function decodeRequest({ method, target, headers, body, origin, waitedMs }: RawRequest): ObservedRequest {
  const mark = target.includes("?") ? target.indexOf("?") : target.length;
  return {
    method,
    path: target.slice(0, mark),
    query: byName(new URLSearchParams(target.slice(mark)), (values) => (values.length > 1 ? values : `${values[0]}`)),
    headers: decodeHeaders(headers),
    ...(body && decodeBody(body)),
    origin: origin === 0 ? "main" : "other",
    // Timers count whole milliseconds, and may fire within the last one.
    ...(waitedMs !== undefined && { waited: Math.ceil(waitedMs) / 1000 }),
  };
}
