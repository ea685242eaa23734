import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InvigilError, messageOf } from "../errors.ts";
import { collectSooner } from "./heap.ts";

/** A spool that stays below this many bytes never touches the disk. */
const IN_MEMORY = 8 * 1024 * 1024;
const READ_AHEAD = 256 * 1024;

const closer = new FinalizationRegistry<number>((descriptor) => fs.close(descriptor, () => {}));

/** Texts, kept outside the JavaScript heap: the latest in a buffer, and the rest in a temporary file. */
export class Spool {
  /** The offset at which each text ends. */
  private readonly ends: number[] = [];
  private size = 0;
  /** Holds the bytes from `written` to `size`. */
  private buffer = Buffer.allocUnsafe(1024);
  private written = 0;
  private descriptor: number | undefined;
  private lastRead = { start: 0, bytes: Buffer.alloc(0) };

  /** The text must have no lone surrogate. */
  push(text: string): void {
    const most = 3 * text.length;
    if (this.size - this.written + most > IN_MEMORY) this.flush();
    const used = this.size - this.written;
    if (most > IN_MEMORY) {
      this.size += Buffer.byteLength(text);
      this.write(text);
    } else {
      if (used + most > this.buffer.length) this.buffer = Buffer.concat([this.buffer], 2 * (used + most));
      this.size += this.buffer.write(text, used);
    }
    this.ends.push(this.size);
  }

  get(index: number): string {
    const start = index === 0 ? 0 : (this.ends[index - 1] as number);
    const end = this.ends[index] as number;
    if (start >= this.written) return this.buffer.toString("utf8", start - this.written, end - this.written);
    const after = this.lastRead.start + this.lastRead.bytes.length;
    if (start < this.lastRead.start || end > after) {
      const isNext = start >= this.lastRead.start && start < after + READ_AHEAD;
      const stop = isNext ? Math.min(this.written, Math.max(end, start + READ_AHEAD)) : end;
      this.lastRead = { start, bytes: this.read(start, stop) };
    }
    return this.lastRead.bytes.toString("utf8", start - this.lastRead.start, end - this.lastRead.start);
  }

  private flush(): void {
    if (this.size > this.written) this.write(this.buffer.subarray(0, this.size - this.written));
  }

  private write(content: string | Buffer): void {
    onDisk(() => {
      this.descriptor ??= this.open();
      fs.writeFileSync(this.descriptor, content);
    });
    this.written = this.size;
  }

  /** The file has no name from the start, so not even SIGKILL leaves it behind. */
  private open(): number {
    const file = join(tmpdir(), `invigil-${process.pid}-${Math.random().toString(36).slice(2)}.spool`);
    const descriptor = fs.openSync(file, "wx+", 0o600);
    fs.unlinkSync(file);
    closer.register(this, descriptor);
    collectSooner();
    return descriptor;
  }

  private read(start: number, end: number): Buffer<ArrayBuffer> {
    const bytes = Buffer.allocUnsafe(end - start);
    onDisk(() => {
      if (fs.readSync(this.descriptor as number, bytes, { position: start }) < bytes.length)
        throw new Error("it was cut short");
    });
    return bytes;
  }
}

function onDisk(work: () => void): void {
  try {
    work();
  } catch (error) {
    throw new InvigilError(`a temporary file in ${tmpdir()} cannot be used: ${messageOf(error)}`, {
      hint: "Large suites and reports are kept there. Free some space, or name another folder in TMPDIR.",
    });
  }
}
