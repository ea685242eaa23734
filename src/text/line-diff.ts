import { diffArrays } from "diff";
import { isArray, isObject, type Json, memberOf, membersOf, objectFrom } from "../json/value.ts";

export interface Span {
  readonly text: string;
  readonly differs: boolean;
}

export interface DiffLine {
  readonly side: "both" | "expected" | "got";
  readonly spans: readonly Span[];
}

/** Past this many edits the two sides are just shown one after the other, since the search grows with its square. */
const MOST_EDITS = 500;

/** Both texts, line by line, with the words that differ picked out. */
export function lineDiff(expected: string, got: string): DiffLine[] {
  const [left, right] = [expected, got].map((text) => text.split(/(?<=\n)/)) as [string[], string[]];
  const changes = diffArrays(left, right, { maxEditLength: MOST_EDITS });
  if (changes === undefined) return replacement(expected, got);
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
  return lines;
}

function replacement(expected: string, got: string): DiffLine[] {
  const words = (text: string): string[] => text.match(/[\p{L}\p{M}\p{N}]+|[\s\S]/gu) ?? [];
  const changes = diffArrays(words(expected), words(got), { maxEditLength: MOST_EDITS });
  const spans = (whole: string, skip: "added" | "removed"): Span[] =>
    changes
      ?.filter((change) => !change[skip])
      .map(({ value, added, removed }) => ({ text: value.join(""), differs: added || removed })) ?? [
      { text: whole, differs: false },
    ];
  return [...linesOf("expected", spans(expected, "added")), ...linesOf("got", spans(got, "removed"))];
}

function linesOf(side: DiffLine["side"], spans: readonly Span[]): DiffLine[] {
  const lines: Span[][] = [[]];
  for (const { text, differs } of spans) {
    for (const part of text.split(/(?<=\n)/).filter(Boolean)) {
      lines.at(-1)?.push({ text: part, differs });
      if (part.endsWith("\n")) lines.push([]);
    }
  }
  return lines.filter((line) => line.length > 0).map((line) => ({ side, spans: line }));
}

/** A value with its members in the order of a model's, as their order is never what is wrong. */
export function orderedLike(model: Json | undefined, value: Json): Json {
  if (isArray(model) && isArray(value)) return value.map((item, at) => orderedLike(model[at], item));
  if (!isObject(model) || !isObject(value)) return value;
  const ranks = new Map(membersOf(model).map(([name], at) => [name, at]));
  const rank = (name: string): number => ranks.get(name) ?? Number.MAX_SAFE_INTEGER;
  return objectFrom(
    membersOf(value)
      .toSorted(([a], [b]) => rank(a) - rank(b))
      .map(([name, item]) => [name, orderedLike(memberOf(model, name), item)]),
  );
}
