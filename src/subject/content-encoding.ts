import { createRequire } from "node:module";
import { pipeline, type Readable, type Transform } from "node:stream";
import { messageOf } from "../errors.ts";

/** The cause follows "the body". */
type Unreadable = { readonly type: "unreadable"; readonly cause: string };

export type DecodedBody =
  { readonly type: "bytes"; readonly bytes: Uint8Array } | { readonly type: "too long" } | Unreadable;

type Headers = Readonly<Record<string, string>>;

type Decoder = (
  bytes: Uint8Array,
  options: { info: true; maxOutputLength: number },
) => { readonly buffer: Buffer; readonly engine: { readonly bytesWritten: number } };

/** In node:zlib, which has the last from Node.js 22.15 on: the function, the stream, and the flush that needs no whole data. */
const DECODERS = new Map([
  ["gzip", ["gunzipSync", "createGunzip", "Z_SYNC_FLUSH"]],
  ["x-gzip", ["gunzipSync", "createGunzip", "Z_SYNC_FLUSH"]],
  ["deflate", ["inflateSync", "createInflate", "Z_SYNC_FLUSH"]],
  ["br", ["brotliDecompressSync", "createBrotliDecompress", "BROTLI_OPERATION_FLUSH"]],
  ["zstd", ["zstdDecompressSync", "createZstdDecompress", "ZSTD_e_flush"]],
]);

const loadZlib = () => createRequire(import.meta.url)("node:zlib");

/** In the order in which they are undone. */
function codingsIn(headers: Headers): string[] {
  const named = [headers["content-encoding"], headers["transfer-encoding"]].join().toLowerCase().split(",");
  return named
    .map((name) => name.trim())
    .filter((name) => !["", "identity", "chunked"].includes(name))
    .reverse();
}

const unknown = (coding: string): Unreadable => ({
  type: "unreadable",
  cause: `has the encoding ${JSON.stringify(coding)}, which this Node.js cannot undo`,
});

const corrupt = (coding: string, error: unknown): Unreadable => ({
  type: "unreadable",
  cause: `is not the ${coding} that its headers say (${messageOf(error)})`,
});

/** A body with the codings that its headers name undone, if it then has at most `most` bytes. */
export function decompress(body: Uint8Array, headers: Headers, most: number): DecodedBody {
  let bytes = body;
  for (const coding of body.length > 0 ? codingsIn(headers) : []) {
    const decode: Decoder | undefined = loadZlib()[DECODERS.get(coding)?.[0] ?? ""];
    if (decode === undefined) return unknown(coding);
    try {
      const { buffer, engine } = decode(bytes, { info: true, maxOutputLength: Math.max(1, Math.floor(most)) });
      if (engine.bytesWritten < bytes.length) return { type: "unreadable", cause: `goes on after its ${coding} data` };
      bytes = buffer;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE") return { type: "too long" };
      return corrupt(coding, error);
    }
  }
  return bytes.length > most ? { type: "too long" } : { type: "bytes", bytes };
}

/** The pieces of a body that may never end, and last the reason if it cannot be read. It does not check that the data is whole. */
export async function* decompressAsItComes(body: Readable, headers: Headers): AsyncGenerator<Buffer | Unreadable> {
  const codings = codingsIn(headers);
  let stream = body;
  for (const coding of codings) {
    const [, create = "", flush = ""] = DECODERS.get(coding) ?? [];
    const zlib = loadZlib();
    const decoder: Transform | undefined = zlib[create]?.({ finishFlush: zlib.constants[flush] });
    if (decoder === undefined) return yield unknown(coding);
    stream = pipeline(stream, decoder, () => {});
  }
  try {
    yield* stream;
  } catch (error) {
    yield corrupt(codings.join(" and "), error);
  }
}
