import { diffArrays } from "diff";

export interface Span {
  readonly text: string;
  readonly differs: boolean;
}

export interface DiffLine {
  readonly side: "both" | "expected" | "got";
  readonly spans: readonly Span[];
}

/** Past this many edits the two sides are just shown one after the other, since the search grows with its square. */
const MAX_EDITS = 500;

/** Splits a text into lines, each with its line break. */
export const linesOf = (text: string): string[] => text.split(/(?<=\n)/);

/** Both texts, line by line, with the words that differ picked out. They are not aligned if they are too far apart. */
export function lineDiff(expected: string, got: string): { readonly lines: DiffLine[]; readonly isAligned: boolean } {
  const changes = diffArrays(linesOf(expected), linesOf(got), { maxEditLength: MAX_EDITS });
  if (changes === undefined) return { lines: replacement(expected, got), isAligned: false };
  const lines: DiffLine[] = [];
  let [removed, added] = ["", ""];
  const flush = (): void => {
    for (const line of replacement(removed, added)) lines.push(line);
    [removed, added] = ["", ""];
  };
  for (const change of changes) {
    if (change.removed) removed += change.value.join("");
    else if (change.added) added += change.value.join("");
    else {
      flush();
      for (const text of change.value) lines.push({ side: "both", spans: [{ text, differs: false }] });
    }
  }
  flush();
  return { lines, isAligned: true };
}

function replacement(expected: string, got: string): DiffLine[] {
  const words = (text: string): string[] => text.match(/[\p{L}\p{M}\p{N}]+|[\s\S]/gu) ?? [];
  const changes = diffArrays(words(expected), words(got), { maxEditLength: MAX_EDITS });
  const spans = (whole: string, skip: "added" | "removed"): Span[] =>
    changes
      ?.filter((change) => !change[skip])
      .map(({ value, added, removed }) => ({ text: value.join(""), differs: added || removed })) ?? [
      { text: whole, differs: false },
    ];
  return [...diffLines("expected", spans(expected, "added")), ...diffLines("got", spans(got, "removed"))];
}

function diffLines(side: DiffLine["side"], spans: readonly Span[]): DiffLine[] {
  const lines: Span[][] = [[]];
  for (const { text, differs } of spans) {
    for (const part of linesOf(text).filter(Boolean)) {
      lines.at(-1)?.push({ text: part, differs });
      if (part.endsWith("\n")) lines.push([]);
    }
  }
  return lines.filter((line) => line.length > 0).map((line) => ({ side, spans: line }));
}

/** The lines near a change, and for each stretch between them of over `mostKept` lines, its length. */
export function foldUnchanged(lines: readonly DiffLine[], context: number, mostKept: number): (DiffLine | number)[] {
  const kept: (DiffLine | number)[] = [];
  for (let at = 0; at < lines.length; ) {
    let end = at;
    while (lines[end]?.side === "both") end++;
    const [head, tail] = [at === 0 ? 0 : context, end === lines.length ? 0 : context];
    const hidden = end - at - head - tail;
    if (hidden > mostKept) kept.push(...lines.slice(at, at + head), hidden, ...lines.slice(end - tail, end));
    else kept.push(...lines.slice(at, end));
    if (end < lines.length) kept.push(lines[end] as DiffLine);
    at = end + 1;
  }
  return kept;
}
