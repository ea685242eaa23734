import { distance } from "fastest-levenshtein";

/** The known word that this one is most likely a typo of, if any is close. */
export function nearest(word: string, known: Iterable<string>): string | undefined {
  let best: string | undefined;
  let least = Math.max(2, Math.floor(word.length / 4)) + 1;
  for (const candidate of known) {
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
