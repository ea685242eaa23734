import { type Json, jsonChunks, printJson } from "../json/index.ts";
import { visible } from "../text/visible.ts";

/** The escapes that this adds mean the same in JSON. */
const inert = (json: string): string => visible(json).replaceAll("##", "#\\u0023");

/** JSON that cannot act on a terminal or a CI service. */
export const jsonLine = (value: Json): string => inert(printJson(value));

/** The same with its line end, for a value that holds a `LazyList`. */
export function* jsonLineChunks(value: unknown): Generator<string> {
  for (const chunk of jsonChunks(value)) yield inert(chunk);
  yield "\n";
}
