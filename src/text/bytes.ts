import { isUtf8 } from "node:buffer";

/** Whether a text is canonical standard Base64, with padding. */
export const isBase64 = (text: string): boolean => Buffer.from(text, "base64").toString("base64") === text;

/** The bytes as text, a byte-order mark included, or undefined if they are not UTF-8. */
export function textOf(bytes: Uint8Array): string | undefined {
  return isUtf8(bytes) ? Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString() : undefined;
}

export type TextOrBytes = string | { readonly base64: string };

export const textOrBytes = (bytes: Uint8Array): TextOrBytes =>
  textOf(bytes) ?? { base64: Buffer.from(bytes).toString("base64") };

export const describeBytes = (base64: string): string => (base64 ? `the bytes ${base64} (Base64)` : "empty bytes");

/** The bytes that a value stands for, if it is what `textOrBytes` gives for bytes that are not UTF-8. */
export function bytesIn(value: unknown): Buffer | undefined {
  const { base64 } = (value ?? {}) as { readonly base64?: unknown };
  if (typeof base64 !== "string" || Object.keys(value as object).length > 1 || !isBase64(base64)) return undefined;
  const bytes = Buffer.from(base64, "base64");
  return isUtf8(bytes) ? undefined : bytes;
}
