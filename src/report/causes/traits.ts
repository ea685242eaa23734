// What is notable in an input.
import { isNumber, isObject, isWhole, type Json, quote } from "../../json/index.ts";
import { tokensOf } from "../../json/nodes.ts";
import { CLASS_NAMES, classOf } from "./signs.ts";

const UNUSUAL = new Set(["astral", "space", "control", "mark", "letter", "symbol", "negative", "fraction", "large"]);

/** Whether a trait is a class of character or number that ordinary inputs lack. */
export const isUnusual = (trait: string): boolean => UNUSUAL.has(trait);

/** Whether a trait is a whole word, which shrinking turns into other words. */
export const isWord = (trait: string): boolean => trait.length > 1 && trait.startsWith('"');

/** Of one part of an input, without the parts in it. */
export function traitsOfPart(value: Json): string[] {
  if (isObject(value)) return Object.keys(value).flatMap(traitsOfPart);
  if (typeof value === "string") {
    const traits: string[] = [];
    for (const token of new Set(tokensOf(value))) {
      if (/^(?:a+|[a-z]|\d)$/.test(token)) continue;
      if (!/^[a-z]/i.test(token)) traits.push(classOf(token));
      else if (!/^(?:a+|.)$/i.test(token)) traits.push(`"${token.toLowerCase()}"`);
      if (/[A-Z]/.test(token)) traits.push("capital");
    }
    return traits;
  }
  if (!isNumber(value)) return value === null ? ["null"] : [];
  const size = Math.abs(+value);
  const traits = { negative: +value < 0, fraction: !isWhole(value), large: size >= 2 ** 31 - 1 };
  return Object.entries(traits).flatMap(([name, holds]) => (holds ? name : []));
}

const NAMES: Readonly<Record<string, string>> = {
  ...CLASS_NAMES,
  capital: "a capital letter",
  digits: "a number of several digits",
  negative: "a negative number",
  fraction: "a fraction",
  large: "a large number",
  null: "null",
};

export const describeTrait = (trait: string): string => NAMES[trait] ?? (isWord(trait) ? trait : quote(trait));
