import { diffArrays } from "diff";
import { MAX_EDITS, type Span, wordDiff } from "./word-diff.ts";

export interface DiffLine {
  readonly side: "both" | "expected" | "got";
  readonly text: string;
  /** The text, with the words that differ marked. It is computed on demand, since few lines of a large diff are shown. */
  spans(): readonly Span[];
}

/** In a longer run of changed lines the two sides alternate, so that each line is next to its counterpart. */
const MAX_BLOCK = 5;

/** Splits a text into lines, each with its line break. */
export const linesOf = (text: string): string[] => text.split(/(?<=\n)/);

/** Both texts, line by line. If they are too far apart to be aligned, lines are paired by their numbers. */
export function lineDiff(expected: string, got: string): { readonly lines: DiffLine[]; readonly isAligned: boolean } {
  const [left, right] = [expected ? linesOf(expected) : [], got ? linesOf(got) : []];
  const changes = diffArrays(left, right, { maxEditLength: MAX_EDITS });
  if (changes === undefined) return { lines: paired(left, right), isAligned: false };
  const runs: DiffLine[][] = [];
  let [removed, added]: [string[], string[]] = [[], []];
  const flush = (): void => {
    runs.push((Math.max(removed.length, added.length) > MAX_BLOCK ? paired : block)(removed, added));
    [removed, added] = [[], []];
  };
  for (const change of changes) {
    if (change.removed) removed.push(...change.value);
    else if (change.added) added.push(...change.value);
    else {
      flush();
      runs.push(change.value.map(unchanged));
    }
  }
  flush();
  return { lines: runs.flat(), isAligned: true };
}

const unchanged = (text: string): DiffLine => ({ side: "both", text, spans: () => [{ text, differs: false }] });

function paired(expected: readonly string[], got: readonly string[]): DiffLine[] {
  return (expected.length > got.length ? expected : got).flatMap((text, at) =>
    expected[at] === got[at] ? unchanged(text) : block(expected.slice(at, at + 1), got.slice(at, at + 1)),
  );
}

/** All the expected lines, and then all that replace them. Words are compared across the line breaks. */
function block(expected: readonly string[], got: readonly string[]): DiffLine[] {
  let marked: Span[][][] | undefined;
  const spansAt = (side: 0 | 1, at: number): Span[] => {
    marked ??= wordDiff(expected.join(""), got.join("")).map(splitAtLineBreaks);
    return marked[side]?.[at] as Span[];
  };
  return [
    ...expected.map((text, at): DiffLine => ({ side: "expected", text, spans: () => spansAt(0, at) })),
    ...got.map((text, at): DiffLine => ({ side: "got", text, spans: () => spansAt(1, at) })),
  ];
}

function splitAtLineBreaks(spans: readonly Span[]): Span[][] {
  const lines: Span[][] = [[]];
  for (const { text, differs } of spans) {
    for (const part of linesOf(text)) {
      lines.at(-1)?.push({ text: part, differs });
      if (part.endsWith("\n")) lines.push([]);
    }
  }
  return lines;
}

/** A line that is shown, or a run of lines that is folded away. */
export type FoldedLine = DiffLine | DiffLine[];

/** Keeps the lines near a change, and folds each run between them that has over `mostKept` lines. */
export function foldUnchanged(lines: readonly DiffLine[], context: number, mostKept: number): FoldedLine[] {
  const kept: FoldedLine[] = [];
  for (let at = 0; at < lines.length; ) {
    let end = at;
    while (lines[end]?.side === "both") end++;
    const [from, to] = [at === 0 ? 0 : at + context, end === lines.length ? end : end - context];
    if (to - from > mostKept) kept.push(...lines.slice(at, from), lines.slice(from, to), ...lines.slice(to, end));
    else kept.push(...lines.slice(at, end));
    if (end < lines.length) kept.push(lines[end] as DiffLine);
    at = end + 1;
  }
  return kept;
}
