import type { IncomingMessage } from "node:http";
import { PassThrough } from "node:stream";
import { withoutParts } from "../../../json/index.ts";
import { TooLargeError } from "../../../memory/room.ts";
import { type Answer, type Breakdown, breakdown } from "../../answer.ts";
import { type DecodedBody, decompress } from "../../content-encoding.ts";
import { decodeBody, decodeHeaders } from "../../http-message.ts";
import { type Limits, pastLineLimit } from "../../process/launch.ts";
import { deferred } from "../../timer.ts";
import { MOST_HEAD_KIB, type ResponseListener } from "./parser.ts";

const SHAPE = { members: { headers: { text: true, caseless: true }, body: { bytes: true } } } as const;
const VOLATILE = ["/headers/date"];

interface Head {
  readonly status: number;
  readonly headers: Record<string, string>;
}

interface Outcome {
  /** Whether the response was read to its end, after which the server must send nothing. */
  readonly isWhole?: boolean;
  /** This is our own work, and so no part of the server's time. */
  toAnswer(): Answer | Promise<Answer>;
}

const isEventStream = ({ headers }: Head): boolean =>
  /^text\/event-stream\s*(?:;|$)/i.test(headers["content-type"] ?? "");

/** A range is one of the encoded bytes, and cannot be decoded alone. */
const encodingOf = ({ status, headers }: Head): Head["headers"] => (status === 206 ? {} : headers);

/** Reads one response: to its end, or an event stream up to the events that are wanted. */
export class ResponseReader implements ResponseListener {
  readonly outcome: Promise<Outcome>;
  private readonly ended = deferred<Outcome>();
  private readonly started = deferred<Head>();
  private readonly wanted: number | undefined;
  private readonly port: string;
  private readonly limits: Limits;
  private readonly chunks: Buffer[] = [];
  private size = 0;
  private isStream = false;
  /** A copy of the body, while its events are counted. */
  private counted: PassThrough | undefined;
  private eventCount = 0;

  constructor(wanted: number | undefined, port: string, limits: Limits) {
    this.wanted = wanted;
    this.port = port;
    this.limits = limits;
    // Events that came count, whatever the connection did after them.
    this.outcome = Promise.race([this.started.promise, this.ended.promise]).then(async (first) => {
      const enough = "status" in first ? await this.awaitEvents(first) : undefined;
      return enough ?? this.ended.promise;
    });
  }

  head(response: IncomingMessage): void {
    const head = this.headOf(response);
    this.isStream = isEventStream(head);
    if (this.isStream && this.wanted !== undefined) this.counted = new PassThrough();
    this.started.resolve(head);
  }

  data(chunk: Buffer): void {
    if (this.counted?.writable) this.counted.write(chunk);
    this.size += chunk.length;
    if (this.size > this.limits.maxLine)
      this.finish({ toAnswer: () => breakdown("protocol", pastLineLimit(this.limits)) });
    else this.chunks.push(chunk);
  }

  end(response: IncomingMessage, isSwitched: boolean): void {
    const head = this.headOf(response);
    const content = (): DecodedBody =>
      decompress(Buffer.concat(this.chunks.splice(0)), encodingOf(head), this.limits.maxLine);
    this.finish({ isWhole: !isSwitched, toAnswer: () => this.answerOf(head, content()) });
  }

  error(error: NodeJS.ErrnoException): void {
    this.finish({ toAnswer: () => failureOf(error) });
  }

  close(): void {
    this.counted?.destroy();
  }

  describeTimeout(): string {
    const limit = `within ${this.limits.timeoutMs / 1000} s. ${this.limits.timeoutAdvice}`;
    if (this.counted) return `Only ${this.eventCount} of ${this.wanted} events came ${limit}`;
    if (this.isStream)
      return `The event stream did not end ${limit} With "events: N" in the input, reading stops after N.`;
    return `No whole response came ${limit}`;
  }

  private finish(outcome: Outcome): void {
    this.counted?.end();
    this.ended.resolve(outcome);
  }

  private headOf({ statusCode, rawHeaders }: IncomingMessage): Head {
    return {
      status: statusCode as number,
      headers: decodeHeaders(rawHeaders.map((text) => withoutPort(text, this.port))),
    };
  }

  private async awaitEvents(head: Head): Promise<Outcome | undefined> {
    if (this.counted === undefined || this.wanted === undefined) return undefined;
    const { readUpTo } = await import("./event-stream.ts");
    const content = await readUpTo(
      this.wanted,
      this.counted,
      encodingOf(head),
      this.limits.maxLine,
      () => this.eventCount++,
    );
    return content && { toAnswer: () => this.answerOf(head, content) };
  }

  private async answerOf(head: Head, content: DecodedBody): Promise<Answer> {
    const { port, limits } = this;
    if (content.type === "too long") return breakdown("protocol", pastLineLimit(limits));
    if (content.type !== "bytes") return breakdown("protocol", `The response's body ${content.cause}.`);
    const bytes = Buffer.from(content.bytes.buffer, content.bytes.byteOffset, content.bytes.length);
    const body =
      port && bytes.includes(port) ? Buffer.from(withoutPort(bytes.toString("latin1"), port), "latin1") : bytes;
    try {
      const events = isEventStream(head) ? (await import("./event-stream.ts")).eventsIn(body) : undefined;
      const value = { ...head, ...decodeBody(body, limits.maxDepth), ...(events && { events }) };
      const shortfall =
        events && events.length < (this.wanted ?? 0)
          ? `The stream ended after ${events.length} of ${this.wanted} events. To allow that, expect "events" as a list or with $length.`
          : undefined;
      return { type: "value", value: withoutParts(value, VOLATILE), shape: SHAPE, forPatterns: value, shortfall };
    } catch (error) {
      if (!(error instanceof TooLargeError)) throw error;
      return breakdown("protocol", `The response's body ${error.message}.`);
    }
  }
}

function failureOf({ code = "", message }: NodeJS.ErrnoException): Breakdown {
  if (code === "HPE_HEADER_OVERFLOW")
    return breakdown("protocol", `The response has more than ${MOST_HEAD_KIB} KiB of headers.`);
  if (code.startsWith("HPE_")) return breakdown("protocol", `The response is not valid HTTP/1.1 (${message}).`);
  return breakdown("crash", `The connection ended before a whole response came (${message || code}).`);
}

/** The server's port differs from run to run. With 0 in its place, an address is still a URL and a body still JSON. */
function withoutPort(text: string, port: string): string {
  if (port === "" || !text.includes(port)) return text;
  const before = String.raw`(?:127\.0\.0\.1|0\.0\.0\.0|localhost|\[::1?\])(?::|%3A)|(?<![a-z])port\W{1,4}`;
  return text.replace(new RegExp(`(${before})${port}(?!\\d)`, "gi"), (_, start) => `${start}0`);
}
