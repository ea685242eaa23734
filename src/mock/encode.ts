import { printJson } from "../json/index.ts";
import { fill, fillText, type Variables } from "../judge/patterns/variables.ts";
import { type Chunk, DEFAULT_STATUS, type ScriptedReply } from "../judge/script.ts";
import { allowsBody, type EncodedChunk, type EncodedReply } from "./messages.ts";

/** Long enough for a client to have read the chunk before. */
const CHUNK_DELAY = 0.01;

/** A reply as it is sent, with values in place of its names. */
export function encodeReply(reply: ScriptedReply, variables: Variables, isProgress: boolean): EncodedReply {
  const {
    status = DEFAULT_STATUS,
    json,
    chunkBytes,
    then = "end",
    delay = 0,
    drop = false,
    early = false,
    cutAfter,
  } = reply;
  const bytesOf = ({ body = "", bodyBase64 }: Exclude<Chunk, string>): Buffer =>
    bodyBase64 === undefined ? Buffer.from(fillText(body, variables)) : Buffer.from(bodyBase64, "base64");
  const written = reply.chunks?.map((chunk) => (typeof chunk === "string" ? { body: chunk } : chunk));
  const parts = written?.map(bytesOf) ?? [
    json === undefined ? bytesOf(reply) : Buffer.from(printJson(fill(json, variables))),
  ];
  // A Buffer may be a part of a pool, which would be copied to the thread whole.
  const body = new Uint8Array(Buffer.concat(parts));
  const chunks =
    written?.map(({ delay = CHUNK_DELAY, turn = 0 }: Exclude<Chunk, string>, at) => ({
      length: parts[at]?.length as number,
      delayMs: delay * 1000,
      turn,
    })) ??
    (chunkBytes === undefined ? [{ length: cutAfter ?? body.length, delayMs: 0, turn: 0 }] : cut(body, chunkBytes));

  const given = Object.entries(reply.headers ?? {});
  const headers = given.flatMap(([name, values]) =>
    [values].flat().flatMap((value) => [name, typeof value === "string" ? fillText(value, variables) : value]),
  );
  const has = (wanted: string): boolean => given.some(([name]) => name.toLowerCase() === wanted);
  if (json !== undefined && !has("content-type")) headers.push("Content-Type", "application/json");
  // Without a length, Node.js frames each chunk, so that a client can tell a dropped stream from one that ended.
  const isChunked = written !== undefined || chunkBytes !== undefined;
  const isStream = isChunked || then !== "end";
  if (!isStream && (allowsBody(status) || body.length > 0) && !has("content-length") && !has("transfer-encoding"))
    headers.push("Content-Length", String(body.length));
  // Some clients silently resend a request that was dropped on a reused connection. Others take a dropped stream
  // for a finished one, if they were told that the connection would close.
  if (!has("connection") && then !== "drop") headers.push("Connection", "close");
  const ending = cutAfter === undefined ? then : "drop";
  return { status, headers, body, chunks, isChunked, ending, delayMs: delay * 1000, drop, early, isProgress };
}

const cut = ({ length }: Uint8Array, size: number): EncodedChunk[] =>
  Array(Math.max(1, Math.ceil(length / size))).fill({ length: size, delayMs: CHUNK_DELAY * 1000, turn: 0 });
