import type { ProgramExit } from "../../project/foreground.ts";
import type { Secrets } from "../../secrets/secrets.ts";
import type { Captured, SeenCalls } from "./captured.ts";
import type { Trials } from "./rehearsal.ts";

/** What the tests were seen to do. */
export interface SeenInTests extends Omit<Captured, "kinds"> {
  readonly kinds: readonly string[];
  readonly calls: readonly SeenCalls[];
  /** For each process, the calls that returned, as positions in `calls`. */
  readonly orders: readonly (readonly number[])[];
}

/** The library whose calls are captured, in its language. */
export interface OriginalLibrary {
  /** What to try if no call was seen. */
  readonly hint: string;
  /** It has no findings if a signal ended the tests before they could hand them over. */
  runTests(scratch: string, secrets: Secrets): Promise<{ exit: ProgramExit; findings?: SeenInTests }>;
  openTrials(): Trials & { close(): void };
}
