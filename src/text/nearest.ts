import { distance } from "fastest-levenshtein";

/** The starts that make a word its opposite, as in ordered and unordered, or include and exclude. */
const OPPOSED = [
  ["", "un"],
  ["", "no"],
  ["", "no-"],
  ["", "non"],
  ["", "not"],
  ["", "dis"],
  ["", "in"],
  ["in", "ex"],
  ["im", "ex"],
  ["en", "de"],
  ["en", "dis"],
  ["min", "max"],
] as const;

function areOpposites(a: string, b: string): boolean {
  const stem = (word: string, start: string): string | undefined => {
    const bare = word.replace(/^[$-]+/, "");
    return bare.startsWith(start) ? bare.slice(start.length) : undefined;
  };
  // The stems may differ by a slip too, as in "orderd", but by less than the words do.
  const agree = (x: string | undefined, y: string | undefined): boolean =>
    x !== undefined && y !== undefined && distance(x, y) <= 1 && distance(x, y) + 2 <= distance(a, b);
  return OPPOSED.some(([x, y]) => agree(stem(a, x), stem(b, y)) || agree(stem(a, y), stem(b, x)));
}

/** The known word that this one is most likely a typo of, if any is close. It is never the opposite. */
export function nearest(word: string, known: Iterable<string>): string | undefined {
  let best: string | undefined;
  let least = Math.max(2, Math.floor(word.length / 4)) + 1;
  for (const candidate of known) {
    if (areOpposites(word.toLowerCase(), candidate.toLowerCase())) continue;
    const apart = distance(word.toLowerCase(), candidate.toLowerCase());
    if (apart < least && apart < word.length) [best, least] = [candidate, apart];
  }
  return best;
}

/** A hint for a word that is not among the known ones. */
export function suggestion(word: string, known: readonly string[]): string | undefined {
  // An imported case whose name is repeated has a suffix.
  const near = known.find((each) => each.startsWith(`${word}~`)) ?? nearest(word, known);
  if (near !== undefined) return `Did you mean ${JSON.stringify(near)}?`;
  return known.length > 0 && known.length <= 20 ? `Known here: ${known.join(", ")}.` : undefined;
}
