import { escapeUnits } from "../json/print.ts";

// Controls, unassigned and private characters, lone surrogates, every kind of space but the plain one, and what is drawn as nothing.
const UNSEEN = /[\p{C}\p{Default_Ignorable_Code_Point}]|(?! )\p{Z}/gu;

const NAMED: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

const escaped = (character: string): string => NAMED[character] ?? escapeUnits(character);

/** One line in which every character can be seen, and none can act on a terminal. */
export const visible = (text: string): string => text.replace(UNSEEN, escaped);

/** For texts that look alike: only ASCII is left as it is. */
export const inAscii = (text: string): string => text.replace(/[^ -~]/g, escaped);

/** Someone else's output, a line each, with its colours dropped. */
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

/** Without Intl, which takes longer to load than a short run takes. */
export const grouped = (count: number): string => String(count).replace(/\B(?=(?:\d{3})+$)/g, ",");
