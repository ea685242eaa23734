import { type AST, ParseError, parseTOML } from "toml-eslint-parser";
import { InvigilError } from "../../errors.ts";
import { DEFAULT_MAX_DEPTH, type Json, numberFrom, objectFrom, type Path } from "../../json/index.ts";
import { placesIn } from "../document.ts";
import { markedKey } from "./marks.ts";
import type { Parser } from "./table.ts";

/** A part of the data. A table may be added to anywhere in the file, so values are made only at the end. */
interface Part {
  readonly start: number;
  /** By name, or for a list by position. */
  readonly parts: Map<string, Part>;
  isList?: boolean;
  scalar?: AST.TOMLValue;
}

/** TOML 1.1, from a parser that keeps each value's text and place. A date or time is the text that was typed. */
export const parse: Parser = (file, text, { maxDepth = DEFAULT_MAX_DEPTH, marked }) => {
  const placeOf = placesIn(file, text);
  const refuse = (offset: number, message: string, hint?: string): never => {
    throw new InvigilError(message, { place: placeOf(offset), hint });
  };
  // The parser takes it for a line break, which TOML does not.
  const bareCr = text.search(/\r(?!\n)/);
  if (bareCr >= 0) refuse(bareCr, "not valid TOML: a CR has no LF after it");
  const root: Part = { start: 0, parts: new Map() };
  try {
    for (const node of parseTOML(text, { tomlVersion: "1.1" }).body[0].body) {
      if (node.type === "TOMLKeyValue") addPairs(root, [node]);
      else addPairs(partAt(root, node.resolvedKey, node.range[0]), node.body);
    }
  } catch (error) {
    if (error instanceof RangeError) refuse(0, "is nested too deeply for TOML", "Use JSON.");
    if (error instanceof ParseError) refuse(error.index, `not valid TOML: ${error.message}`);
    throw error;
  }

  const convert = ({ start, parts, isList, scalar }: Part, depth: number): Json => {
    if (depth > maxDepth) refuse(start, `nested past the limit of ${maxDepth} levels`, "Raise it with --max-depth N.");
    if (isList) return Array.from(parts.values(), (item) => convert(item, depth + 1));
    if (!scalar)
      return objectFrom(
        Array.from(parts, ([name, member]) => [marked ? markedKey(name, name) : name, convert(member, depth + 1)]),
      );
    if (scalar.kind === "string" || scalar.kind === "boolean") return scalar.value;
    const typed = text.slice(...scalar.range);
    if (scalar.kind === "integer") return numberFrom(String(scalar.bigint));
    if (scalar.kind !== "float") return marked ? { "!!timestamp": typed } : typed;
    if (/inf|nan/.test(typed)) refuse(start, `JSON cannot hold ${typed}`, "If it is text, put it in quotes.");
    return numberFrom(typed.replace(/^\+|_/g, ""));
  };
  const startOf = (part: Part, [step, ...rest]: Path): number => {
    const inner = step === undefined ? undefined : part.parts.get(String(step));
    return inner ? startOf(inner, rest) : part.start;
  };
  return { value: convert(root, 0), at: (path) => placeOf(startOf(root, path)) };
};

/** Makes whatever is missing on the way. */
function partAt(from: Part, path: Path, start: number): Part {
  let part = from;
  for (const step of path) {
    if (typeof step === "number") part.isList = true;
    const inner = part.parts.get(String(step)) ?? { start, parts: new Map() };
    part.parts.set(String(step), inner);
    part = inner;
  }
  return part;
}

function addPairs(table: Part, pairs: readonly AST.TOMLKeyValue[]): void {
  for (const { key, value, range } of pairs) {
    const path = key.keys.map((step) => (step.type === "TOMLBare" ? step.name : step.value));
    fill(partAt(table, path, range[0]), value);
  }
}

function fill(part: Part, node: AST.TOMLContentNode): void {
  if (node.type === "TOMLValue") part.scalar = node;
  else if (node.type === "TOMLInlineTable") addPairs(part, node.body);
  else {
    part.isList = true;
    for (const [at, item] of node.elements.entries()) fill(partAt(part, [at], item.range[0]), item);
  }
}
