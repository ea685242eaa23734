// The canonical text as UTF-8, written straight into one buffer. Every case is hashed, and making
// each one's text as a string first would be a fifth of a large run.
import { byCodePoint, canonicalJson, quote } from "./print.ts";
import { irregularMembers, isArray, type Json, JsonNumber } from "./value.ts";

const SMALL = 64 * 1024;
let buffer = Buffer.allocUnsafe(SMALL);
let end = 0;

/** The bytes of `canonicalJson(value)`. They are valid only until the next call. */
export function canonicalBytes(value: Json): Uint8Array {
  if (buffer.length > SMALL) buffer = Buffer.allocUnsafe(SMALL);
  end = 0;
  put(value);
  return new Uint8Array(buffer.buffer, buffer.byteOffset, end);
}

function put(value: Json): void {
  if (typeof value === "string") {
    putString(value);
  } else if (typeof value !== "object" || value === null || value instanceof JsonNumber) {
    const text = String(value);
    reserve(text.length);
    for (let at = 0; at < text.length; at++) buffer[end++] = text.charCodeAt(at);
  } else if (isArray(value)) {
    putByte(0x5b);
    for (let at = 0; at < value.length; at++) {
      if (at > 0) putByte(0x2c);
      put(value[at] as Json);
    }
    putByte(0x5d);
  } else if (irregularMembers(value)) {
    putText(canonicalJson(value));
  } else {
    putByte(0x7b);
    const start = end;
    for (const name of sortNames(Object.keys(value))) {
      const item = value[name];
      if (item === undefined) continue;
      if (end > start) putByte(0x2c);
      putString(name);
      putByte(0x3a);
      put(item);
    }
    putByte(0x7d);
  }
}

function putString(text: string): void {
  reserve(text.length + 2);
  const bytes = buffer;
  let next = end;
  bytes[next++] = 0x22;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code < 0x20 || code > 0x7e || code === 0x22 || code === 0x5c) {
      putText(quote(text));
      return;
    }
    bytes[next++] = code;
  }
  bytes[next++] = 0x22;
  end = next;
}

function putText(text: string): void {
  reserve(Buffer.byteLength(text));
  end += buffer.write(text, end);
}

function putByte(byte: number): void {
  reserve(1);
  buffer[end++] = byte;
}

function reserve(bytes: number): void {
  if (end + bytes > buffer.length) buffer = Buffer.concat([buffer.subarray(0, end)], 2 * buffer.length + bytes);
}

/** Sorts names. Short lists, the usual case, use insertion sort, which is much faster than `sort` for them. */
function sortNames(names: string[]): string[] {
  if (names.length > 16) return names.sort(byCodePoint);
  for (let next = 1; next < names.length; next++) {
    const name = names[next] as string;
    let at = next;
    for (; at > 0 && byCodePoint(names[at - 1] as string, name) > 0; at--) names[at] = names[at - 1] as string;
    names[at] = name;
  }
  return names;
}
