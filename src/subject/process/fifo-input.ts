import { closeSync, constants, openSync, writeSync } from "node:fs";
import { Socket } from "node:net";

const { O_RDONLY, O_WRONLY, O_RDWR, O_NONBLOCK } = constants;
const LONGEST_PAUSE_MS = 50;

/** A named pipe that one process reads as its stdin. Input that comes all at once and fits in the pipe needs no socket. */
export class FifoInput {
  /** The process's end. Close it once the process has started. */
  readonly theirs: number;
  private readonly path: string;
  /** Until it is closed, or the socket takes it over. */
  private fd: number | undefined;
  private socket: Socket | undefined;
  private timer: NodeJS.Timeout | undefined;
  private isReleased = false;
  private hasReader = true;

  constructor(path: string) {
    this.path = path;
    // Held open for both, so that opening either end does not wait for the other.
    const both = openSync(path, O_RDWR);
    try {
      this.fd = openSync(path, O_WRONLY | O_NONBLOCK);
      this.theirs = openSync(path, O_RDONLY);
    } catch (error) {
      if (this.fd !== undefined) closeSync(this.fd);
      throw error;
    } finally {
      closeSync(both);
    }
  }

  write(text: string): void {
    this.stream()?.write(text);
  }

  end(last: string | Uint8Array = ""): void {
    const bytes = typeof last === "string" ? Buffer.from(last) : last;
    const written = this.fd === undefined ? 0 : writeNow(this.fd, bytes);
    if (this.fd !== undefined && written === bytes.length) this.destroy();
    else this.stream()?.end(bytes.subarray(written));
  }

  destroy(): void {
    this.socket?.destroy();
    if (this.fd === undefined) return;
    closeSync(this.fd);
    this.fd = undefined;
    this.wakeIn(1);
  }

  /** Call it when the process has ended. False if a descendant still holds the pipe. */
  release(): boolean {
    this.isReleased = true;
    clearTimeout(this.timer);
    this.destroy();
    return !(this.hasReader && touch(this.path));
  }

  private stream(): Socket | undefined {
    if (this.fd === undefined) return this.socket;
    const socket = new Socket({ fd: this.fd, readable: false, writable: true });
    [this.socket, this.fd] = [socket, undefined];
    // Ignore a closed pipe: the exit reports the cause.
    socket.on("error", () => {});
    return socket.on("finish", () => socket.destroy()).on("close", () => this.wakeIn(1));
  }

  /** Opening a named pipe waits for a writer, so a process that opens /dev/stdin after the input has ended needs a brief one. */
  private wakeIn(ms: number): void {
    if (this.isReleased) return;
    this.timer = setTimeout(() => {
      this.hasReader = touch(this.path);
      if (this.hasReader) this.wakeIn(Math.min(2 * ms, LONGEST_PAUSE_MS));
    }, ms);
  }
}

/** How many of the bytes the pipe took without waiting. */
function writeNow(fd: number, bytes: Uint8Array): number {
  try {
    return writeSync(fd, bytes);
  } catch {
    return 0;
  }
}

/** Opens a pipe for writing and closes it again. False if it has no reader. */
function touch(path: string): boolean {
  try {
    closeSync(openSync(path, O_WRONLY | O_NONBLOCK));
    return true;
  } catch {
    return false;
  }
}
