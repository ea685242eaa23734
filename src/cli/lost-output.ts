import { fstatSync, writeFileSync } from "node:fs";

/** A reader such as `head` may close the pipe early, which does not count as a failure. */
const READER_LEFT: readonly unknown[] = ["EPIPE", "ECONNRESET", "EOF"];

/** Watches stdout and stderr. The function that it returns gives the first error that lost some output. */
export function trackLostOutput(): () => Error | undefined {
  let failure: Error | undefined;
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error: NodeJS.ErrnoException) => {
      if (!READER_LEFT.includes(error.code)) failure ??= error;
    });
    if (!fstatSync(stream.fd).isFile()) continue;
    // Node.js writes to a file once and ignores the count, so a disk that fills up would cut the text short unnoticed.
    stream._write = (chunk: Buffer, _encoding, done) => {
      try {
        writeFileSync(stream.fd, chunk);
      } catch (error) {
        return done(error as Error);
      }
      done();
    };
  }
  return () => failure;
}
