// How two values differ, without the details that vary from one input to the next.
import { type Difference, isNumber, isObject, type Json, quote, typeOf } from "../../json/index.ts";
import { type Node, nodesOf, tokensOf } from "../../json/nodes.ts";

/** A string itself, or an object's member names. */
export const textsIn = ({ value }: Node): string[] =>
  isObject(value) ? Object.keys(value) : typeof value === "string" ? [value] : [];

/** A value's type, where `true` and `false` count as one each. */
export const categoryOf = (value: Json | undefined): string =>
  value === undefined || typeof value === "boolean" ? String(value) : typeOf(value);

const CLASSES = Object.entries({
  word: /^[a-z]/i,
  digits: /^\d/,
  astral: /^[\u{10000}-\u{10ffff}]/u,
  space: /^(?![ \t\r\n])\p{White_Space}/u,
  control: /^(?![\t\r\n\0])\p{C}/u,
  mark: /^\p{M}/u,
  letter: /^\p{L}/u,
  symbol: /^\P{ASCII}/u,
});

/** Most tokens are these, which are in no class. */
const PUNCTUATION = /^[\t\r\n -/:-@[-`{-~]/;

export const classOf = (token: string): string =>
  PUNCTUATION.test(token) ? token : (CLASSES.find(([, pattern]) => pattern.test(token))?.[0] ?? token);

/** Prefixes the class of a character that was probably just copied from the input. */
const COPIED = "~";
/** So many letters in common show that a word of an answer was made from the input. */
const STEM = 3;
const PLAIN = `${COPIED}plain`;

/** Prefixes a sign that says which way an answer went: the answer itself, or whether it is the less or the greater. */
const OUTCOME = "=";

/** Whether two lists of signs match. A plain letter in the first matches any copied character in the other. */
export const sameSigns = (plain: readonly string[], other: readonly string[]): boolean =>
  plain.length === other.length &&
  plain.every((sign, at) => sign === other[at] || (sign === PLAIN && other[at]?.startsWith(COPIED)));

/** Whether the two sides have changed places, as when each accepts what the other rejects. */
export const areOpposite = ([where, x, y]: readonly string[], other: readonly string[]): boolean =>
  x?.startsWith(OUTCOME) === true && where === other[0] && x === other[2] && y === other[1];

export const CLASS_NAMES: Readonly<Record<string, string>> = {
  plain: "a letter or digit",
  astral: "a character past U+FFFF",
  space: "an unusual space",
  control: "a control character",
  mark: "a combining mark",
  letter: "a letter outside ASCII",
  symbol: "a symbol outside ASCII",
};

function describeSign(sign: string): string {
  const rest = sign.slice(1);
  if (sign.startsWith(COPIED)) return CLASS_NAMES[rest] ?? quote(rest);
  if (sign.startsWith(OUTCOME)) return rest === "true" || rest === "false" ? rest : quote(rest);
  return sign === "undefined" ? "nothing" : sign;
}

/** The signs of an expected and an actual value, in words. */
export function describeSigns([where, expected = "", actual = ""]: readonly string[]): string {
  const [wanted, got] = [expected, actual].map(describeSign);
  let how = `${got} in place of ${wanted}`;
  if (expected === "" && actual !== "") how = `the text has ${got} too many`;
  else if (actual === "" && expected !== "") how = `the text lacks ${wanted}`;
  else if (expected === actual)
    how = expected === PLAIN ? "another letter or digit" : `another ${wanted?.replace(/^an? /, "")}`;
  else if (expected === `${OUTCOME}less` && actual === `${OUTCOME}greater`) how = "too great a number";
  else if (expected === `${OUTCOME}greater` && actual === `${OUTCOME}less`) how = "too small a number";
  return where ? `in ${quote(where)}, ${how}` : how;
}

/** Tells what the subjects say of their own accord from what they copy from the input. */
export class Vocabulary {
  /** Tokens that the subjects produce and the input does not hold, such as tags and member names. */
  private readonly tokens = new Set<string>();
  /** How many cases have each single word in an answer. One that recurs is a verdict, such as "valid". */
  private readonly words = new Map<string, number>();

  /** Takes the texts of one case's input, and its values. Call it for every case before any call of `signsOf`. */
  learn(texts: readonly string[], values: readonly Json[]): void {
    const asked = texts.join("").toLowerCase();
    const letters = asked.replace(/[^a-z]/g, "");
    const nodes = values.flatMap(nodesOf);
    for (const word of new Set(nodes.map(({ value }) => value)))
      if (typeof word === "string" && /^[\w-]{2,}\s*$/.test(word))
        this.words.set(word, (this.words.get(word) ?? 0) + 1);
    for (const node of nodes) {
      for (const token of textsIn(node).flatMap(tokensOf)) {
        const lower = token.toLowerCase();
        if (/^\d/.test(token) || asked.includes(lower) || letters.includes(lower)) continue;
        // A word made from the input, such as its plural, is the whole answer, or starts as a part of the input does.
        const hasStem = lower.length > STEM && letters.includes(lower.slice(0, STEM));
        const isDerived =
          typeof node.value === "string" && (hasStem || (node.path.length === 0 && node.value === token));
        if (!isDerived) this.tokens.add(token);
      }
    }
  }

  /** Where two values differ, and what each has there. */
  signsOf(difference: Difference | undefined, end: "first" | "last" = "first"): string[] {
    if (difference === undefined) return [];
    const { path, expected, actual } = difference;
    const name = path.findLast((step) => typeof step === "string") ?? "";
    const where = tokensOf(name).every((token) => this.tokens.has(token)) ? name : "";
    const isVerdict = (part: Json | undefined): boolean =>
      typeof part === "boolean" || (typeof part === "string" && (this.words.get(part) ?? 0) > 1);
    if (isVerdict(expected) && isVerdict(actual)) return [where, OUTCOME + expected, OUTCOME + actual];
    if (isNumber(expected) && isNumber(actual) && +expected !== +actual) {
      const signs = [`${OUTCOME}less`, `${OUTCOME}greater`];
      return [where, ...(+expected < +actual ? signs : signs.reverse())];
    }
    if (typeof expected !== "string" || typeof actual !== "string")
      return [where, categoryOf(expected), categoryOf(actual)];
    const unitsOf = (text: string): string[] => {
      const units = tokensOf(text).flatMap((token) => (this.tokens.has(token) ? token : [...token]));
      return end === "first" ? units : units.reverse();
    };
    const signOf = (unit: string | undefined): string => {
      if (unit === undefined) return "";
      if (/^[a-z\d]$/i.test(unit)) return PLAIN;
      return this.tokens.has(unit) ? JSON.stringify(unit) : COPIED + classOf(unit);
    };
    return [where, ...firstEdit(unitsOf(expected), unitsOf(actual)).map(signOf)];
  }
}

/** The longest insertion, in units, that `firstEdit` recognises. */
const LONGEST_INSERTION = 16;

export const isSubsequence = (part: readonly string[], whole: readonly string[]): boolean =>
  whole.reduce((matched, unit) => matched + +(unit === part[matched]), 0) === part.length;

/** The first units at which two texts differ. One is undefined if the other text has an insertion there. */
function firstEdit(left: readonly string[], right: readonly string[]): (string | undefined)[] {
  let at = 0;
  while (at < left.length && left[at] === right[at]) at++;
  // However many places one text has more in, it is the same symptom as one such place.
  if (isSubsequence(right, left)) return [left[at], undefined];
  if (isSubsequence(left, right)) return [undefined, right[at]];
  const realign = (inLeft: number, inRight: number): boolean =>
    [0, 1].every((step) => left[at + inLeft + step] === right[at + inRight + step]);
  for (let more = 1; more <= LONGEST_INSERTION && !realign(1, 1); more++) {
    if (realign(more, 0)) return [left[at], undefined];
    if (realign(0, more)) return [undefined, right[at]];
  }
  return [left[at], right[at]];
}
