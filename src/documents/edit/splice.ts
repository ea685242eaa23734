import { prettyJson, quote } from "../../json/print.ts";
import type { Json } from "../../json/value.ts";
import type { Entry, Outline } from "./outline.ts";
import { blockItem, blockMember, flowText, WIDTH } from "./yaml-text.ts";

/** Text, with `\n` for its line breaks, that takes the place of a range. */
export interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

export interface Source {
  readonly text: string;
  readonly syntax: "yaml" | "json";
}

const insertion = (at: number, text: string): Splice => ({ start: at, end: at, text });
const isBreak = (character: string | undefined): boolean => character === "\n" || character === "\r";

function lineStart(text: string, offset: number): number {
  let at = offset;
  while (at > 0 && !isBreak(text[at - 1])) at--;
  return at;
}

function lineEnd(text: string, offset: number): number {
  let at = offset;
  while (at < text.length && !isBreak(text[at])) at++;
  return at;
}

const columnOf = (text: string, offset: number): number => offset - lineStart(text, offset);

/** The indentation of an entry that starts its line. The scan is short even where a whole file is one line. */
function indentOf(text: string, { start }: Entry): string | undefined {
  let at = start;
  while (text[at - 1] === " " || text[at - 1] === "\t") at--;
  return isBreak(text[at - 1]) ? text.slice(at, start) : undefined;
}

function flowEntry({ syntax }: Source, name: string | undefined, value: Json, indent: string | undefined): string {
  const key = name === undefined ? "" : `${syntax === "json" ? quote(name) : name}: `;
  const line = key + flowText(value, syntax);
  return syntax === "yaml" || indent === undefined || indent.length + line.length <= WIDTH
    ? line
    : key + prettyJson(value, indent);
}

/** Adds members (or items, which have no name) after an entry, in the style of what is around them. Only `{}` has no entry. */
export function addAfter(
  source: Source,
  { style, start }: Outline,
  entry: Entry | undefined,
  added: readonly (readonly [name: string | undefined, value: Json])[],
): Splice[] {
  const { text } = source;
  if (entry === undefined) {
    return [insertion(start + 1, ` ${added.map(([name, value]) => flowEntry(source, name, value, undefined))} `)];
  }
  if (style === "block") {
    const column = columnOf(text, start);
    const lines = added
      .map(([name, value]) => (name === undefined ? blockItem(value, column) : blockMember(name, value, column)))
      .map((line) => " ".repeat(column) + line)
      .join("\n");
    // A block scalar ends after its last line break.
    if (isBreak(text[entry.end - 1])) return [insertion(entry.end, `${lines}\n`)];
    return [insertion(lineEnd(text, entry.end), `\n${lines}`)];
  }
  const indent = indentOf(text, entry);
  const space = indent === undefined ? " " : `\n${indent}`;
  const entries = added.map(([name, value]) => space + flowEntry(source, name, value, indent)).join(",");
  // A comment at the end of the line stays with the entry that it is about.
  const end = indent === undefined ? entry.end : lineEnd(text, entry.end);
  const rest = /^\s*(,?)\s*(?:#|\/\/)/.exec(text.slice(entry.end, end));
  if (rest === null) return [insertion(entry.end, `,${entries}`)];
  return rest[1] ? [insertion(end, `${entries},`)] : [insertion(entry.end, ","), insertion(end, entries)];
}

export function replaceMember(source: Source, map: Outline, entry: Entry, name: string, value: Json): Splice {
  const { text } = source;
  const { start, end } = entry;
  if (map.style === "flow") return { start, end, text: flowEntry(source, name, value, indentOf(text, entry)) };
  return { start, end, text: blockMember(name, value, columnOf(text, start)) + (isBreak(text[end - 1]) ? "\n" : "") };
}

/** Splices at one offset keep their order. New lines end as the text's first does. */
export function spliced(text: string, splices: readonly Splice[]): string {
  const lineBreak = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  let [result, at] = ["", 0];
  for (const splice of splices.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(at, splice.start) + splice.text.replaceAll("\n", lineBreak);
    at = splice.end;
  }
  return result + text.slice(at);
}
