import type { Place } from "../errors.ts";
import type { Path } from "../json/pointer.ts";
import type { Json } from "../json/value.ts";

/** A file's data, and the way back from a part of it to its line. */
export interface Document {
  readonly value: Json;
  /** Where the member or item at a path starts; for a path that leads nowhere, the last step that exists. */
  at(path: Path): Place;
  /** What is valid, and yet looks like a slip. Each starts with its place. */
  readonly warnings?: readonly string[];
  /** A number's text in the file, where that is not how JSON spells it (`007`, `0x1F`). */
  spelling?(path: Path): string | undefined;
}

export interface ReadOptions {
  /** In bytes. */
  readonly maxFile?: number | undefined;
  readonly maxDepth?: number | undefined;
  /** Whether a JSON object may name a member twice. YAML never may. The default is to keep both. */
  readonly repeats?: "keep" | "refuse" | undefined;
  /** RFC 8259 JSON whatever the extension: UTF-8 with no byte-order mark, comment, trailing comma or repeated member. */
  readonly strict?: boolean | undefined;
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
