import { InvigilError, type Place } from "../../errors.ts";
import { HIGHEST_MAX_DEPTH, JsonSyntaxError, type ParseOptions, parseJson, Reader } from "../../json/parse.ts";
import type { Path } from "../../json/pointer.ts";
import type { Json } from "../../json/value.ts";
import { type Document, placesIn, type ReadOptions } from "../document.ts";

export function jsonDocument(file: string, text: string, options: ReadOptions): Document {
  const placeOf = placesIn(file, text);
  const offsetOf = offsetsIn(text);
  return { value: parseAt(text, 0, placeOf, options), at: (path) => placeOf(offsetOf(0, path)) };
}

export function jsonLinesDocument(file: string, text: string, options: ReadOptions): Document {
  const placeOf = placesIn(file, text);
  const offsetOf = offsetsIn(text);
  const value: Json[] = [];
  const starts: number[] = [];
  for (const { 0: line, index } of text.matchAll(/[^\r\n]+/g)) {
    if (/^\s*(?:$|\/\/)/.test(line)) continue;
    value.push(parseAt(line, index, placeOf, options));
    starts.push(index);
  }
  return { value, at: ([item, ...rest]) => placeOf(offsetOf(starts[Number(item)] ?? 0, rest)) };
}

function parseAt(text: string, start: number, placeOf: (offset: number) => Place, options: ReadOptions): Json {
  try {
    return parseJson(text, options.strict ? { ...options, repeats: "refuse" } : { ...options, lenient: true });
  } catch (error) {
    if (!(error instanceof JsonSyntaxError)) throw error;
    const hint = error.message.startsWith("nested") ? "Raise it with --max-depth N." : undefined;
    throw new InvigilError(error.message, { place: placeOf(start + error.offset), hint });
  }
}

/** Where a member's name, or an item, starts, and where its value does. */
type Starts = ReadonlyMap<string, readonly [name: number, value: number]>;

const AGAIN: ParseOptions = { lenient: true, maxDepth: HIGHEST_MAX_DEPTH };

/** Finds a path by reading the text again, so that loading pays nothing for places that nobody asks for. */
function offsetsIn(text: string): (start: number, path: Path) => number {
  const known = new Map<number, Starts>();
  const reader = new Reader(text, AGAIN);

  const childrenAt = (start: number): Starts => {
    const children = new Map<string, [number, number]>();
    const opener = text[start];
    if (opener !== "{" && opener !== "[") return children;
    for (reader.at = start + 1; reader.skipSpace() !== -1 && !"]}".includes(text.charAt(reader.at)); reader.at++) {
      const first = reader.at;
      let name = String(children.size);
      if (opener === "{") {
        name = reader.value(0) as string;
        reader.skipSpace();
        reader.at++;
        reader.skipSpace();
      }
      children.set(name, [first, reader.at]);
      reader.value(0);
      if (reader.skipSpace() !== ",".charCodeAt(0)) break;
    }
    return children;
  };

  return (start, path) => {
    reader.at = start;
    reader.skipSpace();
    let [name, value] = [reader.at, reader.at];
    for (const step of path) {
      if (!known.has(value)) known.set(value, childrenAt(value));
      const child = known.get(value)?.get(String(step));
      if (child === undefined) break;
      [name, value] = child;
    }
    return name;
  };
}
