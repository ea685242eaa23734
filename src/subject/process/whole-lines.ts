import type { Readable } from "node:stream";
import { StringDecoder } from "node:string_decoder";

const LONGEST_HELD = 65_536;

/** Passes a stream's text on in whole lines, so that a secret in it can be masked. A line too long to hold is marked as cut. */
export function passLines(stream: Readable, take: (text: string) => void): void {
  const decoder = new StringDecoder();
  let held = "";
  stream.on("data", (chunk: Buffer) => {
    held += decoder.write(chunk);
    const end = Math.max(held.lastIndexOf("\n"), held.lastIndexOf("\r", held.length - 2)) + 1;
    if (end > 0) take(held.slice(0, end));
    held = held.slice(end);
    if (held.length <= LONGEST_HELD) return;
    take(`${held}…\n`);
    held = "…";
  });
  stream.on("close", () => held !== "" && take(held + decoder.end()));
}
