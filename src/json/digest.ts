import { createHash, hash } from "node:crypto";
import { canonicalBytes } from "./canonical-bytes.ts";
import { jsonChunks } from "./chunks.ts";
import type { Json } from "./value.ts";

/** Lower-case hex. Text is hashed as UTF-8. */
export const sha256 = (content: string | Uint8Array): string => hash("sha256", content);

export const digestOf = (value: Json): string => sha256(canonicalBytes(value));

/** The same, for a value that holds a `LazyList`. */
export function digestInChunks(value: unknown): string {
  const digest = createHash("sha256");
  for (const chunk of jsonChunks(value, true)) digest.update(chunk);
  return digest.digest("hex");
}
