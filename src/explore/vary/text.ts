import { linesOf } from "../../text/line-diff.ts";
import { tokensOf } from "../nodes.ts";
import { BOUNDARY_NUMBERS, CHARACTERS, PUNCTUATION, SMALL_NUMBERS, UNICODE_RANGES, WORDS } from "./edge-cases.ts";
import { varyList } from "./list.ts";
import type { Random } from "./random.ts";

/** Makes one random edit to a text, without splitting a surrogate pair. */
export function varyText(text: string, random: Random, donor: () => string): string {
  const piece = (): string =>
    random.choose(
      [5, () => random.pick(tokensOf(donor())) ?? ""],
      [4, () => random.pick(CHARACTERS) ?? ""],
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
