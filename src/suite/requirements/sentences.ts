import { CELL_BREAK, type ProseBlock } from "./block.ts";
import { levelIn } from "./keywords.ts";

export type SentenceSpan = readonly [start: number, end: number];

/** A stop that follows a space or stands alone in quotation marks, as in `a "." or a ? sign`, ends nothing. A note's mark may follow one. */
const STOP = /(?<![\s(]|[\s(]["'“‘])[.!?]["'”’)\]]*(?:\[\^?[\w-]+\]|\^\d+)*(?= )|[。！？]/g;
const NEVER_LAST = /\b(?:e\.? ?g|i\.? ?e|cf|vs|viz|resp|approx|incl|excl|a\.k\.a|w\.r\.t|Sect?|Fig|Eq|Mrs?|Dr)\.$/i;
/** These end a sentence only before a capital. */
const SELDOM_LAST = /(?:\b(?:etc|al|no|min|max|secs?|ver|rev|vol|pp?|inc|ltd|[a-z])\.|\.\.|[!?"'”’)\]])$/i;

function endsSentence(text: string, end: number): boolean {
  const before = text.slice(Math.max(0, end - 12), end);
  const after = text.slice(end, end + 12);
  if (NEVER_LAST.test(before) || /\b(?:[A-Z]\.){2}$/.test(before)) return false;
  return !(SELDOM_LAST.test(before) && /^ (?:\(?[a-z\d]|MUST|SHALL|SHOULD|MAY)/.test(after));
}

/** Where each sentence of a block lies. */
export function sentencesOf({ type, masked }: Pick<ProseBlock, "type" | "masked">): SentenceSpan[] {
  const stops = Array.from(masked.matchAll(STOP), (stop) => stop.index + stop[0].length);
  const ends = [...stops.filter((end) => endsSentence(masked, end)), masked.length];
  const spans = ends.map((end, at): SentenceSpan => [ends[at - 1] ?? 0, end]);
  return (type === "row" ? spans.flatMap((span) => byCell(masked, span)) : spans)
    .map(([start, end]): SentenceSpan => [start + (/^ (?:\| )?/.exec(masked.slice(start, end))?.[0].length ?? 0), end])
    .filter(([start, end]) => start < end);
}

/** Cells stay together, since `id | REQUIRED` says little apart, until a second one has a keyword. */
function byCell(text: string, [start, end]: SentenceSpan): SentenceSpan[] {
  const spans: SentenceSpan[] = [];
  let [from, at, hasKeyword] = [start, start, false];
  for (const cell of text.slice(start, end).split(CELL_BREAK)) {
    if (levelIn(cell)) {
      if (hasKeyword) spans.push([from, at - CELL_BREAK.length]);
      [from, hasKeyword] = [hasKeyword ? at : from, true];
    }
    at += cell.length + CELL_BREAK.length;
  }
  return [...spans, [from, end]];
}
