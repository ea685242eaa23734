import { characterStart, sharedStart } from "../../text/excerpt.ts";

/** The most characters of a word that are kept on each side of the place where two names differ. */
const REACH = 8;
const WORD_START = new RegExp(`[\\p{L}\\p{N}]{0,${REACH}}$`, "u");
const WORD_END = new RegExp(`^[\\s\\S]?[\\p{L}\\p{N}]{0,${REACH}}`, "u");

/**
 * Shortens the names that have over `room` characters, by dropping what they share with others. Each keeps the words
 * that tell it from the rest, and its end, which the style sheet may cut.
 */
export function abbreviate(names: readonly string[], room: number): string[] {
  const short = names.map((name) => {
    if (name.length <= room) return name;
    const forks = names.filter((other) => other !== name).map((other) => sharedStart(name, other));
    let [kept, end] = ["", 0];
    for (const fork of forks.map((at) => characterStart(name, at)).sort((a, b) => a - b)) {
      const start = Math.max(end, fork - (WORD_START.exec(name.slice(0, fork))?.[0].length ?? 0));
      const next = Math.max(end, fork + (WORD_END.exec(name.slice(fork))?.[0].length ?? 0));
      kept += start - end > 3 ? `…${name.slice(start, next)}` : name.slice(end, next);
      end = next;
    }
    // A name that is the start of another has nothing of its own.
    return kept.endsWith("…") ? name : kept + name.slice(end);
  });
  return new Set(short).size === new Set(names).size ? short : [...names];
}
