import { tokensOf } from "../../json/nodes.ts";
import { linesOf } from "../../text/line-diff.ts";
import {
  BOUNDARY_NUMBERS,
  CHARACTERS,
  FIELD_ENDS,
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
    // By token, so that a long word does not draw the edits away from the punctuation around it.
    [20, () => varyToken(tokens, random.below(tokens.length), random)],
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

/** Makes one small edit at a token, and gives the whole text. */
export function varyToken(tokens: readonly string[], at: number, random: Random): string {
  const token = tokens[at] ?? "";
  const put = (make: () => string) => (): string => tokens.toSpliced(at, 1, make()).join("");
  const space = (): string => random.pick(SPACES) ?? "";
  const text = tokens.join("");
  const isLines = text.includes("\n");
  return random.choose(
    [16, put(() => varyCharacter(token, text, random))],
    [3, put(() => (random.oneIn(2) ? token + space() : space() + token))],
    [/^\s/.test(token) ? 6 : 0, put(space)],
    [/^\d/.test(token) ? 20 : 0, put(() => varyDigits(token, random))],
    [/^[a-z]/i.test(token) ? 3 : 0, () => text.replaceAll(token, random.pick(WORDS) ?? "")],
    [1, () => tokens.slice(0, at + 1).join("")],
    [isLines ? 2 : 0, () => text.replaceAll("\n", random.oneIn(4) ? "\r" : "\r\n")],
    [isLines ? 1 : 0, () => text + varyToken(tokens, at, random)],
  );
}

/** Off-by-one bugs in a scanner show on a character next to a valid one, or on one more or fewer of it. */
function varyCharacter(token: string, text: string, random: Random): string {
  const characters = [...token];
  const at = random.below(characters.length);
  const old = characters[at] ?? "";
  const other = (): string =>
    random.choose(
      [4, () => neighbourOf(old, random)],
      [4, () => random.pick(RANGE_ENDS) ?? ""],
      [2, () => random.pick([...text]) ?? ""],
      [2, () => random.pick(PUNCTUATION) ?? ""],
      [1, () => random.pick(CHARACTERS) ?? ""],
      [/\d/.test(old) ? 4 : 0, () => String(random.below(10))],
    );
  const replacement = random.choose(
    [6, other],
    [3, () => (random.oneIn(2) ? old + other() : other() + old)],
    [2, () => ""],
    [1, () => old + old],
  );
  return characters.toSpliced(at, 1, replacement).join("");
}

function neighbourOf(character: string, random: Random): string {
  const code = (character.codePointAt(0) ?? 0) + random.pick([1, -1] as const);
  const isScalar = code >= 0 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  return isScalar ? String.fromCodePoint(code) : character;
}

function varyDigits(digits: string, random: Random): string {
  return random.choose(
    [3, () => String(random.pick(SMALL_NUMBERS))],
    [2, () => String(random.pick(BOUNDARY_NUMBERS))],
    [2, () => String(BigInt(digits) + random.pick([1n, -1n] as const))],
    [1, () => `0${digits}`],
    [3, () => random.pick(["0", "9"] as const).repeat(digits.length)],
    [digits.length === 2 ? 8 : 0, () => random.pick(FIELD_ENDS) ?? ""],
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
