// Inputs aimed at one mutant: a bug in a comparison shows at the constants beside it, and hardly anywhere else.
// They were tuned on Python's tomllib, so holes found there are no independent measure of them.

import { inputOf, withInput, withTurns } from "../../explore/inputs.ts";
import { blocksOf } from "../../explore/vary/blocks.ts";
import type { Random } from "../../explore/vary/random.ts";
import { isArray, isNumber, type Json, parseJson, withValueAt } from "../../json/index.ts";
import { nodesOf } from "../../json/nodes.ts";
import { type Case, type Turn, turnsOf } from "../../judge/case.ts";
import type { SourceConstant } from "./literals.ts";
import { DIGIT_RUNS, withRun } from "./runs.ts";
import type { Mutant } from "./source.ts";

const MOST_LITERALS = 24;
/** About a line of source. */
const PAIR_DISTANCE = 80;
/** A larger number is not tried as a length. */
const LONGEST = 1100;

/** The constants around a mutant, the nearest first. */
export function literalsNear({ source, from, to }: Mutant): SourceConstant["value"][] {
  const distance = ({ at }: SourceConstant): number => Math.max(from - at, at - to, 0);
  const all = [...source.literals, ...characterPairs(source.literals)];
  const values = all.sort((a, b) => distance(a) - distance(b)).map(({ value }) => value);
  return [...new Set(values)].slice(0, MOST_LITERALS);
}

/** A scanner tests one character after another, as for CR and then LF. Lower numbers than a tab's are offsets. */
function characterPairs(literals: readonly SourceConstant[]): SourceConstant[] {
  const characters = literals.flatMap(({ at, value }) => {
    const text = typeof value === "bigint" && value >= 9 && value < 127 ? String.fromCharCode(Number(value)) : value;
    return typeof text === "string" && text.length === 1 ? { at, text } : [];
  });
  return characters.flatMap(({ at, text }, index) => {
    const next = characters[index + 1];
    return next && next.at - at < PAIR_DISTANCE ? { at: next.at, value: text + next.text } : [];
  });
}

/** Picks from a list, and favours its start. */
export const pickEarly = <Item>(items: readonly Item[], random: Random): Item | undefined =>
  items[random.below(1 + random.below(items.length))];

/** A number itself, or else a text's length or the code of one of its characters; or a neighbour of that. */
function numberFrom(literal: SourceConstant["value"], random: Random): bigint | number {
  const step = random.pick([0, 0, 1, -1] as const);
  if (typeof literal === "number") return literal + step;
  if (typeof literal === "bigint") return literal + BigInt(step);
  return BigInt((random.pick([...literal])?.codePointAt(0) ?? 0) + step);
}

function characterFrom(literal: SourceConstant["value"], random: Random): string {
  const code = Math.trunc(Number(numberFrom(literal, random)));
  return code >= 0 && code <= 0x10ffff ? String.fromCodePoint(code).toWellFormed() : "";
}

const lengthFrom = (literal: SourceConstant["value"], random: Random): number =>
  Math.max(0, Math.min(Math.trunc(Number(numberFrom(literal, random))), LONGEST));

function editText(text: string, literal: SourceConstant["value"], random: Random): string {
  const characters = [...text];
  const splice = (piece: string): string => {
    const at = random.oneIn(6) ? random.pick([0, characters.length] as const) : random.below(characters.length + 1);
    return characters.toSpliced(at, random.pick([0, 0, 1, 1, 2] as const), piece).join("");
  };
  const replaceRun = (pattern: RegExp, spell: (run: string) => string): string => {
    const run = random.pick([...text.matchAll(pattern)]);
    return run ? withRun(text, run, spell(run[0])) : splice(spell(""));
  };
  const digits = (base: number) => (run: string) =>
    numberFrom(literal, random)
      .toString(base)
      .padStart(base === 16 || random.oneIn(2) ? run.length : 0, "0");
  const isText = typeof literal === "string";
  return random.choose(
    [8, () => splice(characterFrom(literal, random))],
    [isText ? 6 : 0, () => splice(String(literal))],
    [isText ? 2 : 0, () => replaceRun(/\p{L}+|\d+/gu, () => String(literal))],
    [isText ? 1 : 0, () => replaceRun(/\s+/g, () => String(literal))],
    [isText ? 1 : 0, () => String(literal)],
    [isText ? 0 : 3, () => replaceRun(DIGIT_RUNS[10], digits(10))],
    [isText ? 0 : 1, () => replaceRun(DIGIT_RUNS[16], digits(16))],
    [isText ? 0 : 1, () => replaceRun(/(.)\1*/gsu, (run) => ([...run][0] ?? "a").repeat(lengthFrom(literal, random)))],
    [isText ? 0 : 1, () => resized(characters, lengthFrom(literal, random), "a").join("")],
    [2, () => splice("")],
    [1, () => characters.slice(0, random.below(characters.length)).join("")],
  );
}

const resized = <Item>(items: readonly Item[], length: number, filler: Item): Item[] =>
  Array.from({ length }, (_, at) => items[at % items.length] ?? filler);

function edit(value: Json, literal: SourceConstant["value"], random: Random): Json {
  if (isArray(value)) return resized(value, lengthFrom(literal, random), 0);
  if (isNumber(value))
    return parseJson(`${random.oneIn(5) ? -numberFrom(literal, random) : numberFrom(literal, random)}`);
  if (typeof value !== "string") return typeof value === "boolean" ? !value : value;
  // In a long text, a mistake in one part would hide what an edit does to another.
  const blocks = blocksOf(value);
  return editText(
    blocks.length > 2 && !random.oneIn(3) ? blocks.slice(...random.range(blocks.length)).join("") : value,
    literal,
    random,
  );
}

/** A copy of a case in which one part of an input is edited with one of the literals. */
export function withLiteral(base: Case, literals: readonly SourceConstant["value"][], random: Random): Case {
  const turns = turnsOf(base);
  const at = random.below(turns.length);
  const turn = turns[at] as Turn;
  const input = inputOf(turn);
  const nodes = nodesOf(input).filter(({ value }) => typeof value !== "object" || isNumber(value) || isArray(value));
  const node = random.pick(nodes);
  if (input === undefined || node === undefined) return withTurns(base, turns);
  const edited = edit(node.value, pickEarly(literals, random) ?? 0n, random);
  return withTurns(base, turns.with(at, withInput(turn, withValueAt(input, node.path, edited))));
}
