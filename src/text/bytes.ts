import { isUtf8 } from "node:buffer";

/** Whether a text is canonical standard Base64, with padding. */
export const isBase64 = (text: string): boolean => Buffer.from(text, "base64").toString("base64") === text;

/** The bytes as text, a byte-order mark included, or undefined if they are not UTF-8. */
export const textOf = (bytes: Uint8Array): string | undefined =>
  isUtf8(bytes) ? Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString() : undefined;
