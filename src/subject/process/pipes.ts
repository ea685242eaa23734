import type { ChildProcess } from "node:child_process";

export type ChunkListener = (chunk: Buffer) => void;

/** The runner's side of one process's stdin, stdout and stderr. */
export interface Pipes {
  write(text: string): void;
  endInput(last?: string | Uint8Array): void;
  /** Stops writing and listening. */
  destroy(): void;
  /** Call it once, when the process has ended. Settles when all output has been read, or after `destroy`. */
  drain(): Promise<unknown>;
}

/** The pipes that Node.js made for a process. */
export function pipesOf(
  { stdin, stdout, stderr }: ChildProcess,
  onStdout: ChunkListener,
  onStderr: ChunkListener,
): Pipes {
  // Ignore a closed pipe: the exit reports the cause.
  stdin?.on("error", () => {});
  stdout?.on("data", onStdout);
  stderr?.on("data", onStderr);
  const closed = [stdout, stderr].map((pipe) => pipe && new Promise((resolve) => pipe.on("close", resolve)));
  return {
    write: (text) => stdin?.write(text),
    endInput: (last) => stdin?.end(last),
    destroy() {
      for (const pipe of [stdin, stdout, stderr]) pipe?.destroy();
    },
    drain: () => Promise.all(closed),
  };
}
