// An answer is refused before it fills the heap, since V8 would end the whole run.
import { type Json, parseJson } from "../json/index.ts";
import { freeHeap } from "./heap.ts";

/** Normalizing, masking and storing an answer each copy it. */
const COPIES = 4;
/** Smaller values are not worth a look at the heap. */
const SMALL = 2 * 1024 * 1024;
/** A pass over a value takes seconds for so many arrays and objects, and a failure takes several. */
const MOST_CONTAINERS = 8_000_000;
/** A longer text may have one for every so many characters. */
const CHARACTERS_PER_CONTAINER = 4;

/** The message completes "The answer …". */
export class TooLargeError extends Error {}

/** Throws unless the heap can take a value of so many bytes, of which it holds `held` already. */
export function checkRoom(bytes: number, held = 0): void {
  const needed = COPIES * bytes - held;
  // Node.js keeps long decoded texts outside the heap, and their copies come into it.
  if (bytes < SMALL || freeHeap(needed, true) >= needed) return;
  throw new TooLargeError("needs more memory than Node.js has, which NODE_OPTIONS=--max-old-space-size=MIB raises");
}

/** What a parser of this text calls as the value grows. It throws a `TooLargeError`. */
export function growthCheck({ length }: string): (bytes: number, effort: number) => void {
  const most = Math.max(MOST_CONTAINERS, Math.floor(length / CHARACTERS_PER_CONTAINER));
  return (bytes, effort) => {
    if (effort > most)
      throw new TooLargeError(
        "would take too long to judge: it has too many arrays and objects, too many deep ones, or an overlong number",
      );
    checkRoom(bytes, bytes);
  };
}

/** Reads JSON that a subject wrote. It throws a `JsonSyntaxError` or a `TooLargeError`. */
export function parseAnswer(text: string, maxDepth?: number): Json {
  checkRoom(text.length, text.length);
  return parseJson(text, {
    repeats: "refuse",
    maxDepth,
    onGrowth: text.length > 65_536 ? growthCheck(text) : undefined,
  });
}
