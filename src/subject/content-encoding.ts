import { createRequire } from "node:module";
import { messageOf } from "../errors.ts";

export type DecodedBody =
  | { readonly type: "bytes"; readonly bytes: Uint8Array }
  | { readonly type: "too long" }
  /** The cause follows "the body". */
  | { readonly type: "unreadable"; readonly cause: string };

type Decoder = (
  bytes: Uint8Array,
  options: { info: true; maxOutputLength: number },
) => { readonly buffer: Buffer; readonly engine: { readonly bytesWritten: number } };

/** The functions of node:zlib, which has the last one from Node.js 22.15 on. */
const DECODERS = new Map([
  ["gzip", "gunzipSync"],
  ["x-gzip", "gunzipSync"],
  ["deflate", "inflateSync"],
  ["br", "brotliDecompressSync"],
  ["zstd", "zstdDecompressSync"],
]);

/** A body with the codings that its headers name undone, if it then has at most `most` bytes. */
export function decompress(body: Uint8Array, headers: Readonly<Record<string, string>>, most: number): DecodedBody {
  const named = [headers["content-encoding"], headers["transfer-encoding"]].join().toLowerCase().split(",");
  const codings = named.map((name) => name.trim()).filter((name) => !["", "identity", "chunked"].includes(name));
  let bytes = body;
  for (const coding of body.length > 0 ? codings.reverse() : []) {
    const decode: Decoder | undefined = createRequire(import.meta.url)("node:zlib")[DECODERS.get(coding) ?? ""];
    if (decode === undefined)
      return {
        type: "unreadable",
        cause: `has the encoding ${JSON.stringify(coding)}, which this Node.js cannot undo`,
      };
    try {
      const { buffer, engine } = decode(bytes, { info: true, maxOutputLength: Math.max(1, Math.floor(most)) });
      if (engine.bytesWritten < bytes.length) return { type: "unreadable", cause: `goes on after its ${coding} data` };
      bytes = buffer;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE") return { type: "too long" };
      return { type: "unreadable", cause: `is not the ${coding} that its headers say (${messageOf(error)})` };
    }
  }
  return bytes.length > most ? { type: "too long" } : { type: "bytes", bytes };
}
