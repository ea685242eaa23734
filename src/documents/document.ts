import type { Place } from "../errors.ts";
import type { Json, ParseOptions as JsonOptions, Path } from "../json/index.ts";

/** A file's data, and a way to find the line of any part of it. */
export interface Document {
  readonly value: Json;
  /** Where the member or item at a path starts. For a missing path, where its deepest existing step does. */
  at(path: Path): Place;
  /** Warnings about likely mistakes in valid data. Each starts with its place. */
  readonly warnings?: readonly string[];
  /** @internal The lines that a regular expression passed over. */
  readonly unmatchedLines?: readonly number[];
  /** @internal The positions of a table's rows that are about the others: units, notes and totals. */
  readonly remarks?: ReadonlySet<number>;
  /** A number's text in the file, where that is not how JSON spells it (`007`, `0x1F`). */
  spelling?(path: Path): string | undefined;
  /** @internal Present only for a format that can be edited. */
  outline?(): Outline | undefined;
}

/** Where the members of a map, or the items of a list, lie in a text. */
export interface Outline {
  readonly style: "block" | "flow";
  readonly start: number;
  /** By name. An item's name is its position. */
  readonly entries: ReadonlyMap<string, Entry>;
}

export interface Entry {
  /** At a member's name, or a block item's dash. */
  readonly start: number;
  /** After a member's colon. For an item, its start. */
  readonly valueStart: number;
  /** The end of the value, before any comment. */
  readonly end: number;
  /** Whether it lies in brackets or braces. */
  readonly inFlow: boolean;
  /** An alias elsewhere repeats this value, so a change to it would show there too. */
  readonly shared: boolean;
  /** Undefined for a scalar or an alias. */
  inside(): Outline | undefined;
}

export interface ReadOptions {
  /** In bytes. */
  readonly maxFile?: number | undefined;
  readonly maxDepth?: number | undefined;
  /** Whether a JSON object may name a member twice. YAML never may. The default is to keep both. */
  readonly repeats?: "keep" | "refuse" | undefined;
  /** @internal RFC 8259 JSON whatever the extension: UTF-8 with no byte-order mark, comment, trailing comma or repeated member. */
  readonly strictJson?: boolean | undefined;
  /** @internal Called for each file that is read, so that no output replaces one. */
  readonly onRead?: ((file: string) => void) | undefined;
}

/** How a table is written. */
export interface TableOptions {
  /** The columns' names. Without them, the first row names the columns. */
  readonly columns?: readonly string[] | undefined;
  readonly separator?: string | undefined;
  /** Lines that start with this are skipped. */
  readonly comment?: string | undefined;
}

export interface FormatOptions extends ReadOptions, TableOptions {
  /** The text is a value, such as an answer, rather than a file that a person wrote: nothing is overlooked. */
  readonly exact?: boolean | undefined;
  /** The value is to be compared, so it marks what plain data would lose: a lone header, a key's type, a date. */
  readonly marked?: boolean | undefined;
  /** @internal */
  readonly onGrowth?: JsonOptions["onGrowth"];
}

/** Turns offsets in a text into places. Lines are counted once, and only if a place is asked for. */
export function placesIn(file: string, text: string): (offset: number) => Place {
  let starts: number[] | undefined;
  return (offset) => {
    starts ??= [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    return { file, line: low + 1, column: offset - (starts[low] as number) + 1 };
  };
}

/** The part of the Standard Schema interface, which Zod, Valibot and ArkType share, that a check needs. */
export interface StandardSchema<Output> {
  readonly "~standard": {
    validate(value: unknown): unknown;
    readonly types?: { readonly output: Output } | undefined;
  };
}

/** The offset at which a sticky pattern's match at `from` ends. The match may be empty. */
export function skip(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return from + (pattern.exec(text)?.[0].length ?? 0);
}
