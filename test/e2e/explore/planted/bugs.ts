import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const LIBRARY: string = fileURLToPath(new URL("library.js", import.meta.url));
export const SUITE: string = fileURLToPath(new URL("library.suite.yaml", import.meta.url));

/** Each bug is one edit to the library's text. */
export const BUGS: Readonly<Record<string, readonly [right: string, wrong: string]>> = {
  "truncate counts UTF-16 units": ["[...input.text]", 'input.text.split("")'],
  "truncate cuts a text that just fits": ["length <= input.width", "length < input.width"],
  "csv unescapes only the first doubled quote": ["match[1].replaceAll(", "match[1].replace("],
  "csv does not know CRLF": ["(,|\\r?\\n|$)", "(,|\\n|$)"],
  "csv loses a last row that ends in a comma": [" || row.length > 0;", ";"],
  "versions orders numeric tags as text": ["order(BigInt(x), BigInt(y))", "order(x, y)"],
  "versions accepts leading zeros": ["need(!core.some((part) => /^0\\d/.test(part)));", ""],
  "intervals sorts numbers as text": ["toSorted((a, b) => a[0] - b[0])", "toSorted()"],
  "intervals lets an inner one shorten the outer": ["Math.max(last[1], end)", "end"],
  "share rounds a debt towards zero": ["Math.floor(", "Math.trunc("],
  "share overflows 32 bits": ["Math.floor(input.cents / input.people)", "Math.floor(input.cents / input.people) | 0"],
  "words counts in an object with a prototype": ["Object.create(null)", "{}"],
  "words does not normalize": ['text.normalize("NFC")', "text"],
  "merge keeps nulls inside a new member": ["if (!isMap(patch))", "if (!isMap(patch) || target === undefined)"],
  "cache takes a falsy value for a miss": ["if (value === undefined) return", "if (!value) return"],
  "cache evicts when a key is overwritten": ["entries.delete(input.set);", ""],
};

export function libraryWith(bug: string): string {
  const [right, wrong] = BUGS[bug] as readonly [string, string];
  const parts = readFileSync(LIBRARY, "utf8").split(right);
  if (parts.length !== 2) throw new Error(`"${bug}" does not name one place in the library`);
  return parts.join(wrong);
}
