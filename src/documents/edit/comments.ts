import { skip } from "../document.ts";
import { columnOf } from "./block.ts";
import { insertion, type Splice } from "./splice.ts";

/** A comment or a scalar. */
export interface TokenSpan {
  readonly start: number;
  readonly end: number;
  readonly isComment: boolean;
}

/** Finds the spans of a text, in order. */
export type Scanner = (text: string) => Iterable<TokenSpan>;

const JSON_SPAN = /"[^"\\]*(?:\\.[^"\\]*)*"|\/\/[^\r\n]*|\/\*[\s\S]*?\*\//g;

export function* jsonSpans(text: string): Generator<TokenSpan> {
  for (const { index, 0: found } of text.matchAll(JSON_SPAN))
    yield { start: index, end: index + found.length, isComment: found.startsWith("/") };
}

/**
 * The splices, with each comment that they would take out put on a line of its own above its splice. It is indented as
 * that line is, so it cannot become part of a block scalar above.
 */
export function keepingComments(text: string, splices: readonly Splice[], scan: Scanner): readonly Splice[] {
  if (!splices.some(({ start, end }) => /#|\/[/*]/.test(text.slice(start, end)))) return splices;
  const spans = [...scan(text)];
  const comments = spans.filter(({ isComment }) => isComment);
  const cuts = splices.filter(({ start, end }) => end > start).sort((a, b) => a.start - b.start);
  const lineAbove = lineFinder(text, [...spans, ...cuts]);
  const kept: Splice[] = [];
  let next = 0;
  for (const cut of cuts) {
    let lines = "";
    let place: { readonly at: number; readonly indent: string } | undefined;
    for (let comment = comments[next]; comment && comment.start < cut.end; comment = comments[++next]) {
      if (comment.start < cut.start) continue;
      place ??= lineAbove(cut.start);
      lines += `${place.indent}${text.slice(comment.start, comment.end).replace(/\r\n?/g, "\n")}\n`;
    }
    if (place) kept.push(insertion(place.at, lines));
  }
  // Text that is inserted at a line's start ends what is above, and a cut that starts there comes after both.
  return [...splices.filter(({ start, end }) => end === start), ...kept, ...cuts];
}

/** Finds the nearest start of a line, at or before an offset, that lies inside none of the ranges. */
function lineFinder(
  text: string,
  ranges: readonly Pick<TokenSpan, "start" | "end">[],
): (offset: number) => { at: number; indent: string } {
  const interrupted = new Map<number, number>();
  for (const { start, end } of ranges) {
    for (const { index, 0: lineBreak } of text.slice(start, end).matchAll(/\r\n?|\n/g))
      if (start + index + lineBreak.length < end) interrupted.set(start + index + lineBreak.length, start);
  }
  return (offset) => {
    let at = offset - columnOf(text, offset);
    for (let from = interrupted.get(at); from !== undefined; from = interrupted.get(at))
      at = from - columnOf(text, from);
    const first = skip(/\s*/y, text, at);
    return { at, indent: text.slice(first - columnOf(text, first), first) };
  };
}
