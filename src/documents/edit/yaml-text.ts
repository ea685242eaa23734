import { escapeUnits, isArray, isObject, type Json, membersOf, quote } from "../../json/index.ts";

export const WIDTH = 120;
/** YAML's limit for a key in a block is 1024 characters. */
const LONGEST_KEY = 1000;

const PLAIN = /^[\p{L}_](?:[\p{L}\d_ ./-]*[\p{L}\d_./-])?$/u;
/** Words that need quotes. It includes YAML 1.1's, since other tools read these files. */
const RESERVED = /^(?:true|false|null|yes|no|on|off|y|n)$/i;
/** What YAML forbids or takes as a line break, and what an editor would hide. */
const UNSAFE = /[\u007f-\u00a0\u00ad\u2000-\u200f\u2028-\u202f\u205f-\u206f\u3000\ufeff\ufffe\uffff]/g;

function stringText(text: string): string {
  if (PLAIN.test(text) && !RESERVED.test(text)) return text;
  return quote(text).replace(UNSAFE, escapeUnits);
}

/** A value on one line, as YAML or as JSON. Numbers keep their spelling. */
export function flowText(value: Json, syntax: "yaml" | "json" = "yaml"): string {
  const text = syntax === "yaml" ? stringText : quote;
  if (isArray(value)) return `[${value.map((item) => flowText(item, syntax)).join(", ")}]`;
  if (!isObject(value)) return typeof value === "string" ? text(value) : String(value);
  const members = membersOf(value).map(([name, item]) => `${text(name)}: ${flowText(item, syntax)}`);
  return members.length === 0 ? "{}" : `{ ${members.join(", ")} }`;
}

/** `name: value` in a block map whose keys stand at `column`. The first line is not indented. */
export function blockMember(name: string, value: Json, column: number, width: number): string {
  const key = stringText(name);
  const block = blockText(value, column + 2, column + key.length + 2, width);
  return block === undefined ? `${key}: ${flowText(value)}` : `${key}:\n${" ".repeat(column + 2)}${block}`;
}

/** `- value` in a block list whose dashes stand at `column`. */
export const blockItem = (value: Json, column: number, width: number): string =>
  `- ${blockText(value, column + 2, column + 2, width) ?? flowText(value)}`;

/** Whether a value stays on a line of which `used` columns are taken. A width of 0 spreads all but a map of scalars. */
export function fits(value: Json, used: number, width: number, syntax: "yaml" | "json" = "yaml"): boolean {
  if (width > 0) return used + flowText(value, syntax).length <= width;
  return isObject(value) && Object.values(value).every((item) => !isObject(item) && !isArray(item));
}

/** A value in block style, or undefined if it should stay on its line, of which `used` columns are taken. */
function blockText(value: Json, column: number, used: number, width: number): string | undefined {
  const indent = `\n${" ".repeat(column)}`;
  const isListOfMaps = isArray(value) && value.length > 1 && value.every(isObject);
  if (column > WIDTH / 2 || (!isListOfMaps && fits(value, used, width))) return undefined;
  if (isArray(value)) return value.map((item) => blockItem(item, column, width)).join(indent) || undefined;
  if (!isObject(value) || Object.keys(value).some((name) => stringText(name).length > LONGEST_KEY)) return undefined;
  const members = membersOf(value).map(([name, item]) => blockMember(name, item, column, width));
  return members.join(indent) || undefined;
}
