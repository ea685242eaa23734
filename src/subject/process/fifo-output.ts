import { closeSync, constants, openSync, readSync } from "node:fs";
import { Socket, type SocketConstructorOpts } from "node:net";
import type { ChunkListener } from "./pipes.ts";

const { O_RDONLY, O_WRONLY, O_NONBLOCK } = constants;
/** Every read goes here, and is copied out at once. */
const buffer = Buffer.allocUnsafeSlow(65_536);

/**
 * A named pipe that one process after another writes to. A socket is slow to make, and closes at the end of its input. So the
 * runner too holds the pipe open for writing while a process runs, and afterwards looks for the end without the socket.
 */
export class FifoOutput {
  private readonly path: string;
  private reader: { readonly fd: number; readonly socket: Socket } | undefined;
  private writer: number | undefined;
  private listener: ChunkListener | undefined;

  constructor(path: string) {
    this.path = path;
  }

  /** Returns the end for a process to write to. */
  open(listener: ChunkListener): number {
    this.listener = listener;
    if (this.reader?.socket.destroyed === false) this.reader.socket.resume();
    else this.connect();
    this.writer = openSync(this.path, O_WRONLY);
    return this.writer;
  }

  /** Call it when the process has ended. Settles when no descendant holds the pipe either, or after `destroy`. */
  async drain(): Promise<void> {
    this.closeWriter();
    if (this.reader?.socket.destroyed !== false) return;
    const { fd, socket } = this.reader;
    const length = readNow(fd);
    if (length === 0) return void socket.pause();
    if (length !== undefined) this.pass(length);
    await new Promise((resolve) => socket.on("close", resolve));
  }

  destroy(): void {
    this.closeWriter();
    this.reader?.socket.destroy();
  }

  /** Call it after `drain`. False if a descendant still holds the pipe. */
  release(): boolean {
    this.listener = undefined;
    return this.reader?.socket.destroyed === false || isAtEnd(this.path);
  }

  private connect(): void {
    const fd = openSync(this.path, O_RDONLY | O_NONBLOCK);
    const onread = { buffer, callback: (length: number) => this.pass(length) };
    const socket = new Socket({ fd, readable: true, writable: false, onread } as SocketConstructorOpts);
    // The process keeps the runner alive, and then the time limit on draining does.
    this.reader = { fd, socket: socket.unref() };
  }

  private pass(length: number): void {
    this.listener?.(Buffer.from(buffer.subarray(0, length)));
  }

  private closeWriter(): void {
    if (this.writer !== undefined) closeSync(this.writer);
    this.writer = undefined;
  }
}

/** How many bytes were read: 0 if the pipe is empty and has no writer, and undefined if it is empty and has one. */
function readNow(fd: number): number | undefined {
  try {
    return readSync(fd, buffer, 0, buffer.length, null);
  } catch {
    return undefined;
  }
}

function isAtEnd(path: string): boolean {
  try {
    const fd = openSync(path, O_RDONLY | O_NONBLOCK);
    const length = readNow(fd);
    closeSync(fd);
    return length === 0;
  } catch {
    return false;
  }
}
