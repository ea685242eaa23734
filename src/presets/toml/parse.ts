import { type AST, ParseError, parseTOML } from "toml-eslint-parser";
import type { Json } from "../../suite/module-api.ts";

export type Decoded =
  { readonly tagged: Json; readonly error?: undefined } | { readonly tagged?: undefined; readonly error: string };

type Table = Record<string, unknown>;

const TYPES = {
  string: "string",
  integer: "integer",
  float: "float",
  boolean: "bool",
  "offset-date-time": "datetime",
  "local-date-time": "datetime-local",
  "local-date": "date-local",
  "local-time": "time-local",
} as const;

/** Dotted keys nest tables with no recursion in the parser, so its stack sets no limit for them. */
const MAX_DEPTH = 1000;
const TOO_DEEP = { error: "it is nested too deeply" };

const isDeeper = (value: unknown, levels: number): boolean =>
  value !== null &&
  typeof value === "object" &&
  (levels === 0 || Object.values(value).some((part) => isDeeper(part, levels - 1)));

/** TOML as tagged JSON. It reads TOML 1.1 for either version, as toml-test does. */
export function decodeToml(source: string): Decoded {
  if (!source.isWellFormed()) return { error: "it has a lone surrogate" };
  // The parser takes it for a line break, which TOML does not.
  if (/\r(?!\n)/.test(source)) return { error: "a CR has no LF after it" };
  const text = source.replace(/^\ufeff/, "");
  const root: Table = Object.create(null);
  try {
    for (const node of parseTOML(text, { tomlVersion: "1.1" }).body[0].body) {
      if (node.type === "TOMLKeyValue") addPairs(root, [node], text);
      else addPairs(tableAt(root, node.resolvedKey), node.body, text);
    }
  } catch (error) {
    if (error instanceof ParseError) return { error: `${error.message} (line ${error.lineNumber})` };
    if (error instanceof RangeError) return TOO_DEEP;
    throw error;
  }
  return isDeeper(root, MAX_DEPTH) ? TOO_DEEP : { tagged: root as Json };
}

/** Makes whatever is missing on the way. A number is a position in an array of tables. */
function tableAt(from: Table, path: readonly (string | number)[]): Table {
  return path.reduce<Table>((table, step, at) => {
    table[step] ??= typeof path[at + 1] === "number" ? [] : Object.create(null);
    return table[step] as Table;
  }, from);
}

function addPairs(table: Table, pairs: readonly AST.TOMLKeyValue[], text: string): Table {
  for (const { key, value } of pairs) {
    const path = key.keys.map((step) => (step.type === "TOMLBare" ? step.name : step.value));
    tableAt(table, path.slice(0, -1))[path.at(-1) as string] = tag(value, text);
  }
  return table;
}

function tag(node: AST.TOMLContentNode, text: string): unknown {
  if (node.type === "TOMLArray") return node.elements.map((item) => tag(item, text));
  if (node.type === "TOMLInlineTable") return addPairs(Object.create(null), node.body, text);
  const type = TYPES[node.kind];
  if (node.kind === "string") return { type, value: node.value };
  if (node.kind === "integer") return { type, value: String(node.bigint) };
  // TOML 1.1 lets a time leave out its seconds, and tagged JSON does not.
  return { type, value: text.slice(...node.range).replace(/^(?:[\d-]{10}.)?\d\d:\d\d(?!:)/, "$&:00") };
}
