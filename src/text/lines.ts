import { isUtf8 } from "node:buffer";

export interface LineListener {
  /** A line without its line ending. If its bytes were not UTF-8, the text is a lossy reading. */
  line(text: string, wellFormed: boolean): void;
  /** A line has passed the limit. The rest of it is dropped as it comes. */
  overflow(start: string): void;
}

const NEWLINE = 0x0a;
const SAMPLE_BYTES = 200;

/** Cuts a stream of bytes into lines, however it is chunked. */
export class LineSplitter {
  private readonly maxLine: number;
  private readonly listener: LineListener;
  private pending: Buffer[] = [];
  private pendingBytes = 0;
  private dropping = false;

  constructor(maxLine: number, listener: LineListener) {
    this.maxLine = maxLine;
    this.listener = listener;
  }

  push(chunk: Buffer): void {
    const last = chunk.lastIndexOf(NEWLINE);
    let start = 0;
    while (start <= last) {
      const rest = chunk.subarray(start, last);
      if (this.pendingBytes === 0 && !this.dropping && rest.length <= this.maxLine && isUtf8(rest)) {
        // The usual chunk holds many short lines, and is decoded in one go.
        for (const line of rest.toString().split("\n")) this.emit(line, true);
        break;
      }
      const end = chunk.indexOf(NEWLINE, start);
      this.hold(chunk.subarray(start, end));
      this.release();
      start = end + 1;
    }
    this.hold(chunk.subarray(last + 1));
  }

  /** The stream is over: what is held is its last line. */
  end(): void {
    if (this.pendingBytes > 0) this.release();
  }

  private hold(part: Buffer): void {
    if (this.dropping || part.length === 0) return;
    this.pending.push(part);
    this.pendingBytes += part.length;
    if (this.pendingBytes <= this.maxLine) return;
    const start = Buffer.concat(this.pending, Math.min(SAMPLE_BYTES, this.maxLine)).toString();
    [this.pending, this.pendingBytes, this.dropping] = [[], 0, true];
    this.listener.overflow(start);
  }

  private release(): void {
    const [bytes, dropped] = [Buffer.concat(this.pending), this.dropping];
    [this.pending, this.pendingBytes, this.dropping] = [[], 0, false];
    if (!dropped) this.emit(bytes.toString(), isUtf8(bytes));
  }

  private emit(line: string, wellFormed: boolean): void {
    const start = line.charCodeAt(0) === 0xfeff ? 1 : 0;
    const end = line.charCodeAt(line.length - 1) === 0x0d ? line.length - 1 : line.length;
    this.listener.line(line.slice(start, end), wellFormed);
  }
}
