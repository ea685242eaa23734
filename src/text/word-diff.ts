import { diffArrays } from "diff";
import { once } from "../once.ts";
import { characterStart, firstDifferingCharacter } from "./excerpt.ts";

export interface Span {
  readonly text: string;
  readonly differs: boolean;
}

/** The search for the fewest edits grows with the square of their number, so it gives up past this many. */
export const MAX_EDITS = 500;
/** Past this many characters between the first difference and the last, all of them are marked. */
const MAX_SEARCHED = 400_000;
/** A longer word, such as a hash or a huge number, is compared character by character. */
const MAX_WORD = 32;

// Compiling a Unicode class takes a millisecond, which a run without a failure should not pay.
const LETTER = "[\\p{L}\\p{M}\\p{N}]";
// The letter of an escape, as in JSON's "\n", does not belong to the word after it.
const TOKEN = once(() => new RegExp(`\\\\[nrt]|${LETTER}+|[\\s\\S]`, "gu"));
const FIRST_WORD = once(() => new RegExp(`^${LETTER}*`, "u"));
const LAST_WORD = once(() => new RegExp(`(?!(?<=\\\\)[nrt])${LETTER}*$`, "u"));

const tokensOf = (text: string): string[] =>
  (text.match(TOKEN()) ?? []).flatMap((token) => (token.length > MAX_WORD ? [...token] : token));

/** Each text as spans, with the words that differ marked. The first difference is marked however many follow it. */
export function wordDiff(expected: string, got: string): [expected: Span[], got: Span[]] {
  const [head, tail] = sharedEnds(expected, got);
  const middleOf = (text: string): string => text.slice(head.length, text.length - tail.length);
  const [left, right] = [middleOf(expected), middleOf(got)];
  const changes =
    left.length + right.length > MAX_SEARCHED
      ? undefined
      : diffArrays(tokensOf(left), tokensOf(right), { maxEditLength: MAX_EDITS });
  const spans = (middle: string, skip: "added" | "removed"): Span[] =>
    [
      { text: head, differs: false },
      ...(changes
        ?.filter((change) => !change[skip])
        .map(({ value, added, removed }) => ({ text: value.join(""), differs: added || removed })) ?? [
        { text: middle, differs: true },
      ]),
      { text: tail, differs: false },
    ].filter(({ text }) => text !== "");
  return [spans(left, "added"), spans(right, "removed")];
}

/** What two texts share at their start and at their end, without the part of a short word that differs. */
function sharedEnds(a: string, b: string): [head: string, tail: string] {
  const start = firstDifferingCharacter(a, b);
  let length = 0;
  while (length < Math.min(a.length, b.length) - start && a.at(-1 - length) === b.at(-1 - length)) length++;
  if ([a, b].some((text) => characterStart(text, text.length - length) < text.length - length)) length--;
  const [head, tail] = [a.slice(0, start), a.slice(a.length - length)];
  const shortLength = (word: RegExp, text: string): number => {
    const found = word.exec(text)?.[0].length ?? 0;
    return found < MAX_WORD ? found : 0;
  };
  return [
    head.slice(0, start - shortLength(LAST_WORD(), head.slice(-MAX_WORD - 1))),
    tail.slice(shortLength(FIRST_WORD(), tail.slice(0, MAX_WORD + 1))),
  ];
}

/**
 * Shortens a line to about `room` characters from its first difference on, keeping `context` characters at each end of
 * a long span. A number stands for that many characters left out.
 */
export function foldSpans(spans: readonly Span[], context: number, room: number): (Span | number)[] {
  const kept: (Span | number)[] = [];
  let used = 0;
  for (const [at, span] of spans.entries()) {
    const { text, differs } = span;
    if (used > room) return [...kept, spans.slice(at).reduce((sum, rest) => sum + rest.text.length, 0)];
    const head = characterStart(text, differs ? room : context);
    const tail = characterStart(text, text.length - context);
    const isFolded = tail - head > 2 * context;
    if (isFolded) kept.push({ text: text.slice(0, head), differs }, tail - head, { text: text.slice(tail), differs });
    else kept.push(span);
    if (differs || used > 0) used += text.length - (isFolded ? tail - head : 0);
  }
  return kept;
}
