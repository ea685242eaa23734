import { hash } from "node:crypto";
import { canonicalBytes } from "./canonical-bytes.ts";
import type { Json } from "./value.ts";

/** Lower-case hex. Text is hashed as UTF-8. */
export function sha256(content: string | Uint8Array): string {
  return hash("sha256", content);
}

export function digestOf(value: Json): string {
  return sha256(canonicalBytes(value));
}
