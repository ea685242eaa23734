// The finished port. Each comment is a difference from draft.ts that `invigil compare` found.

export class WordingError extends Error {
  override readonly name = "WordingError";
}

/** Python's remainder has the sign of the divisor. */
const modulo = (number: number, divisor: number): number => ((number % divisor) + divisor) % divisor;

export function ordinal(number: number): string {
  if ([11, 12, 13].includes(modulo(number, 100))) return `${number}th`;
  return `${number}${["th", "st", "nd", "rd"][modulo(number, 10)] ?? "th"}`;
}

export function percent(part: number, whole: number): string {
  if (whole === 0) throw new WordingError("there is no share of nothing");
  const share = (100 * part) / whole;
  // Python rounds a half to the even side.
  return `${modulo(share, 1) === 0.5 ? 2 * Math.round(share / 2) : Math.round(share)}%`;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: to Python these separators are spaces, and U+FEFF is none
const SPACES = /[\p{White_Space}\u001c-\u001f]+/u;

export function shorten(text: string, width: number, marker = "…"): string {
  // Python counts code points, not UTF-16 units.
  const room = width - [...marker].length;
  if (room < 0) throw new WordingError("the marker does not fit");
  const line = [...text.split(SPACES).filter(Boolean).join(" ")];
  return line.length <= width ? line.join("") : line.slice(0, room).join("") + marker;
}
