import { linesOf } from "../../text/line-diff.ts";
import { tokensOf } from "../nodes.ts";
import {
  BOUNDARY_NUMBERS,
  CHARACTERS,
  PUNCTUATION,
  RANGE_ENDS,
  SMALL_NUMBERS,
  SPACES,
  UNICODE_RANGES,
  WORDS,
} from "./edge-cases.ts";
import { varyList } from "./list.ts";
import type { Random } from "./random.ts";

/** Makes one random edit to a text, without splitting a surrogate pair. */
export function varyText(text: string, random: Random, donor: () => string): string {
  const piece = (): string =>
    random.choose(
      [5, () => random.pick(tokensOf(donor())) ?? ""],
      [4, () => random.pick(CHARACTERS) ?? ""],
      [2, () => random.pick(SPACES) ?? ""],
      [3, () => random.pick(PUNCTUATION) ?? ""],
      [1, () => random.pick(WORDS) ?? ""],
      [1, () => anyCharacter(random)],
    );
  const tokens = tokensOf(text);
  const inserted = (units: readonly string[], at: number): string => units.toSpliced(at, 0, piece()).join("");
  const rewritten = (pattern: RegExp, rewrite: (token: string) => string): string => {
    const at = random.pick([...tokens.keys()].filter((each) => pattern.test(tokens[each] as string)));
    return at === undefined ? text + piece() : tokens.with(at, rewrite(tokens[at] as string)).join("");
  };
  const listed = (split: (text: string) => string[]) => (): string =>
    varyList(split(text), random, () => split(donor())).join("");

  return random.choose(
    [14, () => varyCharacter(text, random)],
    [5, () => varySpace(tokens, random)],
    [8, listed(tokensOf)],
    [text.includes("\n") ? 4 : 1, listed(linesOf)],
    [1, listed((each) => [...each])],
    [5, () => inserted(tokens, random.below(tokens.length + 1))],
    [2, () => inserted([...text], random.below([...text].length + 1))],
    [2, () => (random.oneIn(2) ? piece() + text : text + piece())],
    [4, () => rewritten(/^/, piece)],
    [/\d/.test(text) ? 4 : 0, () => rewritten(/\d/, (digits) => varyDigits(digits, random))],
    [1, () => rewritten(/\p{L}/u, (word) => (word === word.toUpperCase() ? word.toLowerCase() : word.toUpperCase()))],
    [1, () => varyEverywhere(text, random.pick(tokens) ?? "", random, piece)],
    [1, () => (random.oneIn(3) ? "" : piece())],
  );
}

/** Off-by-one bugs in a scanner show on a character next to a valid one, or on one more or fewer of it. */
function varyCharacter(text: string, random: Random): string {
  // By token, so that a long word does not draw the edits away from the punctuation around it.
  const tokens = tokensOf(text);
  const which = random.below(tokens.length);
  const characters = [...(tokens[which] ?? "")];
  const at = random.below(characters.length);
  const old = characters[at] ?? "";
  const other = (): string =>
    random.choose(
      [3, () => neighbourOf(old, random)],
      [3, () => random.pick(RANGE_ENDS) ?? ""],
      [2, () => random.pick([...text]) ?? ""],
      [2, () => random.pick(PUNCTUATION) ?? ""],
      [2, () => random.pick(CHARACTERS) ?? ""],
      [/\d/.test(old) ? 4 : 0, () => String(random.below(10))],
    );
  const replacement = random.choose(
    [6, other],
    [3, () => (random.oneIn(2) ? old + other() : other() + old)],
    [2, () => ""],
    [1, () => old + old],
  );
  return tokens.toSpliced(which, 1, characters.toSpliced(at, 1, replacement).join("")).join("");
}

function neighbourOf(character: string, random: Random): string {
  const code = (character.codePointAt(0) ?? 0) + random.pick([1, -1] as const);
  const isScalar = code >= 0 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  return isScalar ? String.fromCodePoint(code) : character;
}

/** Puts white space between two tokens, or in the place of other white space. */
function varySpace(tokens: readonly string[], random: Random): string {
  const at = random.below(tokens.length + 1);
  const replaces = /^\s/.test(tokens[at] ?? "") && !random.oneIn(3);
  return tokens.toSpliced(at, +replaces, random.pick(SPACES) ?? "").join("");
}

/** A line of a text, or a few in a row. An edit to those is not lost among the rest, or hidden by an error there. */
export function excerptOf(text: string, random: Random): string {
  const lines = linesOf(text);
  const start = random.pick([...lines.keys()].filter((at) => /\S/.test(lines[at] as string)));
  if (start === undefined) return text;
  return lines.slice(start, start + (random.oneIn(4) ? 2 + random.below(4) : 1)).join("");
}

function varyDigits(digits: string, random: Random): string {
  return random.choose(
    [3, () => String(random.pick(SMALL_NUMBERS))],
    [2, () => String(random.pick(BOUNDARY_NUMBERS))],
    [2, () => String(BigInt(digits) + random.pick([1n, -1n] as const))],
    [1, () => `0${digits}`],
  );
}

function varyEverywhere(text: string, token: string, random: Random, piece: () => string): string {
  return random.choose(
    [2, () => text.split(token || " ").join(piece())],
    [1, () => text.replaceAll("\n", random.pick(["\r\n", "\r", "\n\n", " \n", "\n "] as const))],
    [1, () => text.normalize("NFD")],
    [1, () => text.toUpperCase()],
  );
}

function anyCharacter(random: Random): string {
  const [first, last] = random.pick(UNICODE_RANGES);
  return String.fromCodePoint(first + random.below(last - first + 1));
}
