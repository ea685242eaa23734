import type { Readable } from "node:stream";
import { checkRoom } from "../../../memory/room.ts";
import { type DecodedBody, decompressAsItComes } from "../../content-encoding.ts";

type ServerEvent = { readonly event: string; readonly data: string; readonly id: string };

/** About what an event takes on the heap, beside its text. */
const EVENT_BYTES = 128;
const [NEWLINE, RETURN] = [0x0a, 0x0d];

/**
 * Finds events as the HTML standard's EventSource does. A library's parser cannot tell at which byte an event ended. Text is
 * held as Latin-1, so that it counts bytes.
 */
class EventReader {
  private line = "";
  private isFirstLine = true;
  private isAfterReturn = false;
  private type = "";
  private data: string | undefined;
  private lastId = "";

  /** The events that these bytes complete, each with the number of the bytes up to its end. */
  *read(chunk: Buffer): Generator<readonly [event: ServerEvent, end: number]> {
    const text = chunk.toString("latin1");
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at];
      if (byte === RETURN || (byte === NEWLINE && !this.isAfterReturn)) {
        const event = this.readLine(this.line + text.slice(start, at));
        this.line = "";
        if (event) yield [event, at + 1];
      }
      if (byte === RETURN || byte === NEWLINE) start = at + 1;
      this.isAfterReturn = byte === RETURN;
    }
    this.line += text.slice(start);
  }

  private readLine(whole: string): ServerEvent | undefined {
    const line = this.isFirstLine ? whole.replace(/^\xef\xbb\xbf/, "") : whole;
    this.isFirstLine = false;
    if (line === "") return this.dispatch();
    const colon = line.indexOf(":");
    const name = colon < 0 ? line : line.slice(0, colon);
    const value = colon < 0 ? "" : line.slice(line[colon + 1] === " " ? colon + 2 : colon + 1);
    if (name === "data") this.data = this.data === undefined ? value : `${this.data}\n${value}`;
    else if (name === "event") this.type = decode(value);
    else if (name === "id" && !value.includes("\0")) this.lastId = decode(value);
    return undefined;
  }

  private dispatch(): ServerEvent | undefined {
    const { type, data, lastId } = this;
    this.type = "";
    this.data = undefined;
    return data === undefined ? undefined : { event: type || "message", data: decode(data), id: lastId };
  }
}

const decode = (latin1: string): string =>
  /[\x80-\xff]/.test(latin1) ? Buffer.from(latin1, "latin1").toString() : latin1;

/** An event that the body's end cuts short is none. It throws a `TooLargeError`. */
export function eventsIn(body: Buffer): ServerEvent[] {
  const events: ServerEvent[] = [];
  for (const [event] of new EventReader().read(body))
    if (events.push(event) % 65_536 === 0) checkRoom(events.length * EVENT_BYTES, events.length * EVENT_BYTES);
  return events;
}

/**
 * A body up to the end of so many events, as soon as they have come, and the same however it was chunked. Undefined if the
 * body ends before that.
 */
export async function readUpTo(
  wanted: number,
  body: Readable,
  headers: Readonly<Record<string, string>>,
  most: number,
  onEvent: () => void,
): Promise<DecodedBody | undefined> {
  if (wanted === 0) return { type: "bytes", bytes: Buffer.alloc(0) };
  const reader = new EventReader();
  const chunks: Buffer[] = [];
  let [size, count] = [0, 0];
  for await (const chunk of decompressAsItComes(body, headers)) {
    if (!Buffer.isBuffer(chunk)) return chunk;
    chunks.push(chunk);
    for (const [, end] of reader.read(chunk)) {
      onEvent();
      if (++count < wanted) continue;
      return size + end > most ? { type: "too long" } : { type: "bytes", bytes: Buffer.concat(chunks, size + end) };
    }
    size += chunk.length;
    if (size > most) return { type: "too long" };
  }
  return undefined;
}
