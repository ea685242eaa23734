import { causeLines, DROPPED } from "../../text/crash.ts";
import { clipped } from "../../text/visible.ts";

const MOST_CAUSES = 4;

/** The end of a process's stderr. A long dump of stacks would push out the cause before it, so that is kept too. */
export class StderrTail {
  private readonly limit: number;
  private chunks: Buffer[] = [];
  private bytes = 0;
  private causes: string[] = [];
  private startsInLine = false;

  constructor(limit: number) {
    this.limit = limit;
  }

  push(chunk: Buffer): void {
    this.chunks.push(chunk);
    this.bytes += chunk.length;
    if (this.bytes > 2 * this.limit) this.trim();
  }

  text(): string {
    if (this.bytes > this.limit) this.trim();
    const kept = Buffer.concat(this.chunks).toString().trimEnd();
    // The word that was cut may be the end of a secret.
    const tail = this.startsInLine ? kept.replace(/^\S{0,4096}/, "…") : kept;
    return this.causes.length > 0 ? [...this.causes, DROPPED, tail].join("\n") : tail;
  }

  private trim(): void {
    const all = Buffer.concat(this.chunks);
    const cut = this.bytes - this.limit;
    [this.chunks, this.bytes] = [[all.subarray(cut)], this.limit];
    if (this.limit === 0) return;
    this.startsInLine = all[cut - 1] !== 0x0a;
    const lineEnd = all.indexOf("\n", cut - 1);
    const lines = all.toString("utf8", 0, lineEnd === -1 ? cut : lineEnd).split(/\r?\n/);
    const causes = causeLines(lines).map((at) => clipped(lines[at] as string, 400));
    this.causes = [...this.causes, ...causes].slice(-MOST_CAUSES);
  }
}
