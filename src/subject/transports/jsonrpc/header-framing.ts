import { isUtf8 } from "node:buffer";
import { TOKEN } from "../../http-message.ts";
import { type Limits, pastLineLimit } from "../../process/launch.ts";
import { excerpt } from "../../protocol.ts";
import { type FrameListener, type FrameReader, type Framing, STRAY_OUTPUT } from "./framing.ts";

const MOST_HEADER_KIB = 64;
const NEWLINE = 0x0a;

/** The base protocol of LSP: headers, an empty line, and as many bytes as `Content-Length` says. */
export const headerFraming: Framing = {
  frame: (message) => `Content-Length: ${Buffer.byteLength(message)}\r\n\r\n${message}`,
  read: (limits, listener) => new HeaderReader(limits, listener),
};

class HeaderReader implements FrameReader {
  private readonly limits: Pick<Limits, "maxLine">;
  private readonly listener: FrameListener;
  /** The start of a header's line, or of the content. */
  private held: Buffer[] = [];
  private headerBytes = 0;
  /** The first letters of the headers, which tell a message from a log. */
  private start = "";
  private length: number | undefined;
  /** How many bytes of the content have yet to come. Undefined while the headers last. */
  private missing: number | undefined;
  /** After a mistake, nothing tells where the next message starts. */
  private isLost = false;

  constructor(limits: Pick<Limits, "maxLine">, listener: FrameListener) {
    this.limits = limits;
    this.listener = listener;
  }

  push(chunk: Buffer): void {
    for (let rest = chunk; rest.length > 0 && !this.isLost; ) {
      const part = rest.subarray(0, this.missing ?? (rest.indexOf(NEWLINE) + 1 || rest.length));
      rest = rest.subarray(part.length);
      this.held.push(part);
      if (this.missing === undefined) this.onHeaderPart(part);
      else this.missing -= part.length;
      if (this.missing === 0) this.onContent();
    }
  }

  end(): boolean {
    const detail = this.describeUnfinished();
    if (detail === undefined) return false;
    this.fail(detail);
    return this.length !== undefined || "content-".startsWith(this.start.toLowerCase());
  }

  describeUnfinished(): string | undefined {
    if (this.isLost || this.headerBytes === 0) return undefined;
    if (this.missing !== undefined)
      return `A message lacks ${this.missing} of the ${this.length} bytes that its Content-Length gives.`;
    const line = excerpt(Buffer.concat(this.held).toString());
    return `The output stops before the empty line that ends a message's headers${line ? `: ${line}` : "."}`;
  }

  private onHeaderPart(part: Buffer): void {
    this.start = (this.start + part.toString("latin1", 0, 8)).slice(0, 8);
    this.headerBytes += part.length;
    if (this.headerBytes > MOST_HEADER_KIB * 1024)
      this.fail(`A message has more than ${MOST_HEADER_KIB} KiB of headers.`);
    else if (part.at(-1) === NEWLINE) {
      const line = this.take().toString();
      const mistake = line === "\r\n" ? this.startContent() : this.readHeader(line);
      if (mistake !== undefined) this.fail(mistake);
    }
  }

  /** Gives the mistake in the line, if it has one. */
  private readHeader(line: string): string | undefined {
    const mistake = (cause: string): string => `${cause}: ${excerpt(line.trimEnd())}`;
    if (line === "\n") return String.raw`The empty line after a message's headers is \r\n, not \n alone.`;
    if (line.startsWith("{"))
      return mistake("A message starts with a Content-Length header. One that is a line needs --transport jsonrpc");
    const [, name = "", value = ""] = /^([^:]*):(.*)$/s.exec(line) ?? [];
    // What a short Content-Length leaves over comes before the next header.
    if (!TOKEN.test(name)) return mistake(`This is not a header. Content-Length counts bytes. ${STRAY_OUTPUT}`);
    if (!line.endsWith("\r\n")) return mistake(String.raw`A header ends with \r\n, and a log belongs on stderr`);
    if (/^content-type$/i.test(name) && /charset=(?!"?utf-?8\b)/i.test(value))
      return mistake("A message's charset is utf-8");
    if (!/^content-length$/i.test(name)) return undefined;
    if (this.length !== undefined) return mistake("A message has a second Content-Length");
    if (!/^[ \t]*\d+[ \t]*\r\n$/.test(value)) return mistake("Content-Length is a whole number of bytes");
    this.length = Number(value);
    return this.length > this.limits.maxLine ? pastLineLimit(this.limits) : undefined;
  }

  private startContent(): string | undefined {
    this.missing = this.length;
    return this.length === undefined ? "An empty line came with no Content-Length header before it." : undefined;
  }

  private onContent(): void {
    const content = this.take();
    [this.headerBytes, this.start, this.length, this.missing] = [0, "", undefined, undefined];
    this.listener.message(content.toString(), isUtf8(content));
  }

  private take(): Buffer {
    return Buffer.concat(this.held.splice(0));
  }

  private fail(detail: string): void {
    this.isLost = true;
    this.listener.garbled(detail);
  }
}
