import { createHash, hash } from "node:crypto";
import { CanonicalWriter } from "./canonical-bytes.ts";
import type { Json } from "./value.ts";

/** Lower-case hex. Text is hashed as UTF-8. */
export const sha256 = (content: string | Uint8Array): string => hash("sha256", content);

const writer = new CanonicalWriter();

export const digestOf = (value: Json): string => sha256(writer.write(value));

/** The same, for a value that holds a `LazyList`. */
export function digestInChunks(value: unknown): string {
  const digest = createHash("sha256");
  const rest = new CanonicalWriter((bytes) => digest.update(bytes)).write(value);
  return digest.update(rest).digest("hex");
}
