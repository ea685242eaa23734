import { LineSplitter } from "../../../text/lines.ts";
import { Child } from "../../process/child.ts";
import type { Launch } from "../../process/launch.ts";
import { within } from "../../timer.ts";

/** After this much silence, the subject is probed for a missing flush. */
export const STALL_MS = 2000;

export const HOW_TO_FLUSH: string =
  "End every message with a newline, and flush stdout after it: print(line, flush=True) in Python, writer.Flush() in Go, stdout.flush() in Rust, " +
  "out.flush() in Java, fflush(stdout) in C. Answer each request as it comes, not at the end of input.";

/**
 * `held`: the awaited line comes only once the input ends. `absent`: the subject waits for input, and ends without it.
 * `flushed`: it comes while the input is open. `unknown`: the subject is slow, stuck or crashes.
 */
export type Diagnosis = "held" | "absent" | "flushed" | "unknown";

/**
 * Tells a silent subject's unflushed buffer from slowness, without disturbing the process under test. Two more are
 * started with the same input: one whose stdin is closed, which makes it flush as it exits, then one whose stdin stays open.
 * The input must never be a case, which may have effects that the user wants only once.
 */
export async function probeFlushing(
  launch: Launch,
  input: string,
  isAwaited: (line: string) => boolean,
  limitMs: number,
  abandoned: Promise<unknown>,
): Promise<Diagnosis> {
  const attempt = async (close: boolean, ms: number): Promise<"seen" | "ended" | "abandoned" | undefined> => {
    let child: Child | undefined;
    const outcome = new Promise<"seen" | "ended" | "abandoned">((resolve, reject) => {
      const lines = new LineSplitter(launch.maxLine, {
        line: (text) => isAwaited(text) && resolve("seen"),
        overflow: () => resolve("abandoned"),
      });
      child = new Child({ ...launch, onStderr: undefined }, (chunk) => lines.push(chunk));
      if (close) child.endInput(input);
      else child.write(input);
      child.ended.then(() => {
        lines.end();
        resolve("ended");
      }, reject);
      abandoned.then(() => resolve("abandoned"), reject);
    });
    try {
      return await within(ms, outcome);
    } catch {
      return "abandoned";
    } finally {
      child?.kill();
      await child?.ended;
    }
  };

  const start = performance.now();
  const closed = await attempt(true, limitMs);
  if (closed === undefined || closed === "abandoned") return "unknown";
  const open = await attempt(false, 3 * (performance.now() - start) + 1000);
  if (open === "seen") return "flushed";
  if (open !== undefined) return "unknown";
  return closed === "seen" ? "held" : "absent";
}
