// The canonical text as UTF-8, written straight into a buffer. Every case and every result is hashed, and making
// each one's text as a string first takes twice as long.
import { LazyList } from "../list.ts";
import { byCodePoint, quote } from "./print.ts";
import { irregularMembers, isArray, type Json, JsonNumber, type JsonObject } from "./value.ts";

const CHUNK = 64 * 1024;

/** Writes the bytes of `canonicalJson`, for values in which a `LazyList` may stand for an array. */
export class CanonicalWriter {
  private buffer = Buffer.allocUnsafe(2 * CHUNK);
  private end = 0;
  private readonly drain: ((bytes: Uint8Array) => void) | undefined;

  /** `drain` takes the bytes so far, now and then in a `LazyList`. */
  constructor(drain?: (bytes: Uint8Array) => void) {
    this.drain = drain;
  }

  /** Returns the bytes that were not drained. They are valid only until the next call. */
  write(value: unknown): Uint8Array {
    if (this.buffer.length > 2 * CHUNK) this.buffer = Buffer.allocUnsafe(2 * CHUNK);
    this.end = 0;
    this.put(value as Json);
    return this.take();
  }

  private take(): Uint8Array {
    const { buffer, end } = this;
    this.end = 0;
    return new Uint8Array(buffer.buffer, buffer.byteOffset, end);
  }

  private put(value: Json): void {
    if (typeof value === "string") this.putString(value);
    else if (typeof value !== "object" || value === null || value instanceof JsonNumber) this.putAscii(String(value));
    else if (isArray(value) || value instanceof LazyList) this.putItems(value as readonly Json[]);
    else this.putMembers(value);
  }

  private putItems(items: readonly Json[] | LazyList<Json>): void {
    this.putByte(0x5b);
    for (let at = 0; at < items.length; at++) {
      if (at > 0) this.putByte(0x2c);
      this.put((isArray(items) ? items[at] : items.at(at)) as Json);
      if (this.end > CHUNK) this.drain?.(this.take());
    }
    this.putByte(0x5d);
  }

  private putMembers(object: JsonObject): void {
    const irregular = irregularMembers(object)?.toSorted(([a], [b]) => byCodePoint(a, b));
    const names = irregular?.map(([name]) => name) ?? sortNames(Object.keys(object));
    let isFirst = true;
    this.putByte(0x7b);
    for (let at = 0; at < names.length; at++) {
      const name = names[at] as string;
      const item = irregular ? irregular[at]?.[1] : object[name];
      if (item === undefined) continue;
      if (!isFirst) this.putByte(0x2c);
      isFirst = false;
      this.putString(name);
      this.putByte(0x3a);
      this.put(item);
    }
    this.putByte(0x7d);
  }

  private putString(text: string): void {
    const bytes = this.reserve(text.length + 2);
    let next = this.end;
    bytes[next++] = 0x22;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code < 0x20 || code > 0x7e || code === 0x22 || code === 0x5c) {
        const quoted = quote(text);
        this.end += this.reserve(Buffer.byteLength(quoted)).write(quoted, this.end);
        return;
      }
      bytes[next++] = code;
    }
    bytes[next++] = 0x22;
    this.end = next;
  }

  private putAscii(text: string): void {
    const bytes = this.reserve(text.length);
    for (let at = 0; at < text.length; at++) bytes[this.end++] = text.charCodeAt(at);
  }

  private putByte(byte: number): void {
    this.reserve(1)[this.end++] = byte;
  }

  private reserve(bytes: number): Buffer {
    const { buffer, end } = this;
    if (end + bytes > buffer.length) this.buffer = Buffer.concat([buffer.subarray(0, end)], 2 * buffer.length + bytes);
    return this.buffer;
  }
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
