import { linesOf } from "../../text/line-diff.ts";

/** A quote or bracket that is still open after this many lines is taken to be a stray one. */
const LONGEST_BLOCK = 12;

const QUOTED = /("{3}|'{3}|`{3})[\s\S]*?(\1|$)|"(?:\\.|[^"\\\n])*"|'[^'\n]*'/g;

function isClosed(text: string): boolean {
  const bare = text.replace(QUOTED, (_, opening, closing) => (opening === closing ? "" : "("));
  return bare.split(/[([{]/).length <= bare.split(/[)\]}]/).length;
}

/**
 * Splits a text into parts that may stand alone: lines, joined while a bracket or a triple quote is open. An edit to one
 * of those is not lost among the rest, or hidden by an error there.
 */
export function blocksOf(text: string): string[] {
  const lines = linesOf(text);
  const blocks: string[] = [];
  for (let start = 0; start < lines.length; ) {
    const next = lines.slice(start, start + LONGEST_BLOCK);
    const length = next.findIndex((_, last) => isClosed(next.slice(0, last + 1).join(""))) + 1 || 1;
    blocks.push(next.slice(0, length).join(""));
    start += length;
  }
  return blocks.filter((block) => /\S/.test(block));
}
