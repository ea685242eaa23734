import type { Readable } from "node:stream";
import { createParser } from "eventsource-parser";
import { checkRoom } from "../../../memory/room.ts";
import { type DecodedBody, decompressAsItComes } from "../../content-encoding.ts";

type ServerEvent = { readonly event: string; readonly data: string; readonly id: string };

/** About what an event takes on the heap, beside its text. */
const EVENT_BYTES = 128;
/** The library makes an Error of every other line, which is slow. */
const FIELD = /^(?:data|event|id)(?::|$)/;

/**
 * Finds events as the HTML standard's EventSource does. The library reads the fields, but is given whole lines: it cannot tell
 * where an event ended, and it waits for what follows a carriage return. Text is held as Latin-1, so that it counts bytes.
 */
class EventReader {
  private readonly parser;
  private line = "";
  private isFirstLine = true;
  private isAfterReturn = false;
  private lastId = "";
  private event: ServerEvent | undefined;

  constructor() {
    this.parser = createParser({
      onEvent: ({ event = "message", data, id }) => {
        this.lastId = id === undefined ? this.lastId : decode(id);
        if (data !== "") this.event = { event: decode(event), data: decode(data.slice(0, -1)), id: this.lastId };
      },
    });
  }

  /** The events that these bytes complete, each with the number of the bytes up to its end. */
  *read(chunk: Buffer): Generator<readonly [event: ServerEvent, end: number]> {
    const text = chunk.toString("latin1");
    let start = this.isAfterReturn && text.startsWith("\n") ? 1 : 0;
    if (text !== "") this.isAfterReturn = text.endsWith("\r");
    for (const { index, 0: ending } of text.matchAll(/\r\n?|\n/g)) {
      if (index < start) continue;
      const event = this.readLine(this.line + text.slice(start, index));
      [this.line, start] = ["", index + ending.length];
      if (event) yield [event, index + 1];
    }
    this.line += text.slice(start);
  }

  private readLine(whole: string): ServerEvent | undefined {
    const line = this.isFirstLine ? whole.replace(/^\xef\xbb\xbf/, "") : whole;
    [this.isFirstLine, this.event] = [false, undefined];
    // The library would forget the id of a block that has no data, so every block gets one more line of it.
    if (line === "") this.parser.feed("data:\n\n");
    else if (FIELD.test(line)) this.parser.feed(`${line}\n`);
    return this.event;
  }
}

const decode = (latin1: string): string => Buffer.from(latin1, "latin1").toString();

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
