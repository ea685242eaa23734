import type { Readable } from "node:stream";
import { StringDecoder } from "node:string_decoder";

const LONGEST_HELD = 65_536;

/** Passes a stream's text on in whole lines, so that a secret in it can be masked. A line too long to hold is marked as cut. */
export class WholeLines {
  private readonly take: (text: string) => void;
  private readonly decoder = new StringDecoder();
  private held = "";

  constructor(take: (text: string) => void) {
    this.take = take;
  }

  push(chunk: Buffer): void {
    const text = this.held + this.decoder.write(chunk);
    const end = Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r", text.length - 2)) + 1;
    if (end > 0) this.take(text.slice(0, end));
    this.held = text.slice(end);
    if (this.held.length <= LONGEST_HELD) return;
    this.take(`${this.held}…\n`);
    this.held = "…";
  }

  end(): void {
    if (this.held !== "") this.take(this.held + this.decoder.end());
    this.held = "";
  }
}

export function passLines(stream: Readable, take: (text: string) => void): void {
  const lines = new WholeLines(take);
  stream.on("data", (chunk: Buffer) => lines.push(chunk)).on("close", () => lines.end());
}
