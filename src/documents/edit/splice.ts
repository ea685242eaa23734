import type { Json } from "../../json/index.ts";
import { type Entry, type Outline, skip } from "../document.ts";

/** Text, with `\n` for its line breaks, that takes the place of a range. */
export interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

export interface EditedText {
  /** It ends with a line break. */
  readonly text: string;
  readonly syntax: "yaml" | "json";
  /** A new value that would run past this column is spread over several lines. */
  readonly width: number;
}

/** A new member, or a new item, which has no name. */
export type NewEntry = readonly [name: string | undefined, value: Json];

/** How the entries of a map or list of one style are changed. */
export interface CollectionStyle {
  addAfter(source: EditedText, parent: Outline, entry: Entry, added: readonly NewEntry[]): Splice[];
  replace(source: EditedText, parent: Outline, entry: Entry, added: readonly NewEntry[]): Splice[];
  remove(source: EditedText, parent: Outline, removed: ReadonlySet<Entry>): Splice[];
}

export const insertion = (at: number, text: string): Splice => ({ start: at, end: at, text });
export const removal = (start: number, end: number): Splice => ({ start, end, text: "" });
export const isBreak = (character: string | undefined): boolean => character === "\n" || character === "\r";

/** The start of the next line, unless the offset starts one. */
export const nextLine = (text: string, at: number): number =>
  isBreak(text[at - 1]) ? at : skip(/[^\r\n]*\r?\n?/y, text, at);

/** The indentation of what starts its line. The scan is short even where a whole file is one line. */
export function indentAt(text: string, start: number): string | undefined {
  let at = start;
  while (text[at - 1] === " " || text[at - 1] === "\t") at--;
  return at === 0 || isBreak(text[at - 1]) ? text.slice(at, start) : undefined;
}

/** Splices at one offset keep their order. New lines end as the text's first does. */
export function spliced(text: string, splices: readonly Splice[]): string {
  const lineBreak = lineBreakOf(text);
  let [result, at] = ["", 0];
  for (const splice of splices.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(at, splice.start) + splice.text.replaceAll("\n", lineBreak);
    at = Math.max(at, splice.end);
  }
  return result + text.slice(at);
}

export const lineBreakOf = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? "\n";
