import { escapeUnits } from "../json/index.ts";

// Controls, unassigned, private-use and invisible characters, lone surrogates, and every space but U+0020.
const INVISIBLE = /[\p{C}\p{Default_Ignorable_Code_Point}]|(?! )\p{Z}/gu;

const NAMED: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

const escaped = (character: string): string => NAMED[character] ?? escapeUnits(character);

/** Escapes line breaks and invisible characters, so that the text is one line and cannot control a terminal. */
export const visible = (text: string): string => text.replace(INVISIBLE, escaped);

/** Escapes everything but printable ASCII, to tell apart texts that look alike. */
export const inAscii = (text: string): string => text.replace(/[^ -~]/g, escaped);

/** Splits a program's output into `visible` lines, without its colour codes. */
export function visibleLines(text: string): string[] {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code starts with ESC
  const plain = text.replace(/\u001b\[[\d;]*m/g, "");
  return plain.split(/\r?\n/).map((line) => visible(line.replaceAll("\t", "  ")));
}

export function clipped(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length).replace(/[\ud800-\udbff]$/, "")}… (${text.length - length} more)`;
}

export const counted = (count: number, noun: string): string => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Adds thousands separators. It avoids Intl, which takes longer to load than a short run takes. */
export const grouped = (count: number): string => String(count).replace(/\B(?=(?:\d{3})+$)/g, ",");
