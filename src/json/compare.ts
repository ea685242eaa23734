import { type NumberRule, numberKey, numbersEqual, signOfZero, type Tolerances } from "./numbers.ts";
import type { Path } from "./pointer.ts";
import { endsHere, namesAnIndex, type PointerPatterns, patternsBelow, patternsOf } from "./pointer-patterns.ts";
import { quote } from "./print.ts";
import {
  isArray,
  isNumber,
  isObject,
  type Json,
  type JsonNumber,
  type JsonObject,
  memberOf,
  membersOf,
} from "./value.ts";

/** A normalizer's name or a module's path, alone or with a pointer to the parts that it is for. */
export type NormalizeStep = string | { readonly at?: string; readonly with: string };

export type CompareOptions = {
  /** The judge applies these first. The functions here compare values as they are given. */
  readonly normalize?: readonly NormalizeStep[];
  readonly numbers?: NumberRule;
  /** Absolute and inclusive. */
  readonly tolerance?: number | JsonNumber;
  /** A fraction of the expected number's size, inclusive. */
  readonly relativeTolerance?: number | JsonNumber;
  /** Whether -0 differs from 0. */
  readonly signedZero?: boolean;
  /** Whether an object's members must come in the expected order. */
  readonly memberOrder?: boolean;
  /** Pointers to arrays that compare as multisets. `*` is any one step, and `**` any depth. */
  readonly unordered?: readonly string[];
  /** Pointers to what is not compared. `*` is any one step, and `**` any depth. */
  readonly ignore?: readonly string[];
};

/** Where two values first differ. A side is undefined if it has nothing at that path. */
export interface Difference {
  readonly path: Path;
  readonly expected: Json | undefined;
  readonly actual: Json | undefined;
}

/** The options, with each pointer shortened by the steps already taken. */
interface Rules extends Tolerances, Pick<CompareOptions, "signedZero" | "memberOrder"> {
  readonly numbers: NumberRule;
  readonly unordered: PointerPatterns;
  readonly ignore: PointerPatterns;
}

const EXACT: Rules = { numbers: "value", unordered: [], ignore: [] };

export const firstDifference = (expected: Json, actual: Json, options?: CompareOptions): Difference | undefined =>
  differ(expected, actual, rulesOf(options), false);

/** Like `firstDifference`, but objects outside arrays may have members that `expected` doesn't name. */
export const firstOmission = (expected: Json, actual: Json, options?: CompareOptions): Difference | undefined =>
  differ(expected, actual, rulesOf(options), true);

/** How the part of a value at one path is compared. */
export interface Comparison {
  readonly isUnordered: boolean;
  difference(expected: Json, actual: Json | undefined): Difference | undefined;
}

export function comparisonAt(path: Path, options: CompareOptions | undefined): Comparison {
  let rules = rulesOf(options);
  for (const step of path) if (!endsHere(rules.ignore)) rules = below(rules, step);
  return {
    isUnordered: endsHere(rules.unordered),
    difference: (expected, actual) => differ(expected, actual, rules, false),
  };
}

export const jsonEqual = (a: Json, b: Json, options?: CompareOptions): boolean =>
  firstDifference(a, b, options) === undefined;

/** A key that is the same for two values exactly when they are equal under the given rule for numbers. */
export function equalityKey(value: Json, numbers: NumberRule = "value"): string {
  return keyOf(value, numbers === "value" ? EXACT : { ...EXACT, numbers });
}

/** Equal keys mean equal values only without a tolerance, and if no pointer names an index. */
function keyOf(value: Json, rules: Rules): string {
  if (endsHere(rules.ignore)) return "_";
  if (isNumber(value))
    return ((rules.signedZero && signOfZero(value, rules.numbers)) || "") + numberKey(value, rules.numbers);
  if (isArray(value)) {
    const keys = value.map((item, at) => keyOf(item, below(rules, at)));
    return `[${(endsHere(rules.unordered) ? keys.sort() : keys).join()}]`;
  }
  if (!isObject(value)) return JSON.stringify(value);
  const members: string[] = [];
  for (const name of rules.memberOrder ? namesOf(value) : Object.keys(value).sort()) {
    const inner = below(rules, name);
    if (!endsHere(inner.ignore)) members.push(`${quote(name)}:${keyOf(value[name] as Json, inner)}`);
  }
  return `{${members.join()}}`;
}

function rulesOf(options: CompareOptions | undefined): Rules {
  if (options === undefined) return EXACT;
  const { numbers = "value", unordered, ignore } = options;
  return { ...options, numbers, unordered: patternsOf(unordered), ignore: patternsOf(ignore) };
}

function below(rules: Rules, step: string | number): Rules {
  if (rules.unordered.length === 0 && rules.ignore.length === 0) return rules;
  return { ...rules, unordered: patternsBelow(rules.unordered, step), ignore: patternsBelow(rules.ignore, step) };
}

function differ(
  expected: Json | undefined,
  actual: Json | undefined,
  rules: Rules,
  partial: boolean,
): Difference | undefined {
  if (expected === actual || endsHere(rules.ignore)) return undefined;
  if (isNumber(expected) && isNumber(actual)) {
    if (numbersEqual(expected, actual, rules.numbers, rules) && !areOppositeZeros(expected, actual, rules))
      return undefined;
  } else if (isArray(expected) && isArray(actual)) {
    if (!endsHere(rules.unordered)) return differInOrder(expected, actual, rules);
    if (sameMultiset(expected, actual, rules)) return undefined;
  } else if (isObject(expected) && isObject(actual)) {
    const found = differInMembers(expected, actual, rules, partial);
    if (found || !rules.memberOrder || sameOrder(expected, actual, rules)) return found;
  }
  return { path: [], expected, actual };
}

function areOppositeZeros(a: number | JsonNumber, b: number | JsonNumber, { signedZero, numbers }: Rules): boolean {
  if (!signedZero) return false;
  const signs = [signOfZero(a, numbers), signOfZero(b, numbers)];
  return signs.includes("+") && signs.includes("-");
}

/** In the order written, which `Object.keys` loses for names such as "2". */
const namesOf = (object: JsonObject): string[] => [...new Set(membersOf(object).map(([name]) => name))];

/** Whether the members that are compared come in one order. */
function sameOrder(expected: JsonObject, actual: JsonObject, rules: Rules): boolean {
  const isCompared = (name: string): boolean => Object.hasOwn(expected, name) && !endsHere(below(rules, name).ignore);
  const names = namesOf(actual).filter(isCompared);
  return namesOf(expected)
    .filter(isCompared)
    .every((name, at) => name === names[at]);
}

function differInOrder(expected: readonly Json[], actual: readonly Json[], rules: Rules): Difference | undefined {
  const shared = Math.min(expected.length, actual.length);
  for (let at = 0; at < shared; at++) {
    const found = differ(expected[at], actual[at], below(rules, at), false);
    if (found) return { ...found, path: [at, ...found.path] };
  }
  if (expected.length === actual.length) return undefined;
  return { path: [shared], expected: expected[shared], actual: actual[shared] };
}

function differInMembers(
  expected: JsonObject,
  actual: JsonObject,
  rules: Rules,
  partial: boolean,
): Difference | undefined {
  for (const name of Object.keys(expected)) {
    const found = differ(expected[name], memberOf(actual, name), below(rules, name), partial);
    if (found) return { ...found, path: [name, ...found.path] };
  }
  if (partial) return undefined;
  for (const name of Object.keys(actual)) {
    if (Object.hasOwn(expected, name) || endsHere(below(rules, name).ignore)) continue;
    return { path: [name], expected: undefined, actual: actual[name] };
  }
  return undefined;
}

function sameMultiset(expected: readonly Json[], actual: readonly Json[], rules: Rules): boolean {
  if (expected.length !== actual.length) return false;
  const isExact = (rules.tolerance ?? rules.relativeTolerance) === undefined;
  if (isExact && !namesAnIndex(rules.unordered) && !namesAnIndex(rules.ignore))
    return keyOf(expected, rules) === keyOf(actual, rules);
  const itemRules = expected.map((_, at) => below(rules, at));
  return canPair(
    expected.length,
    (left, right) => !differ(expected[left], actual[right], itemRules[left] as Rules, false),
  );
}

/** Bipartite matching. Equality under a tolerance is not transitive, so greedy pairing could miss a match. */
export function canPair(size: number, fits: (left: number, right: number) => boolean): boolean {
  const partnerOfRight = new Array<number>(size).fill(-1);
  const partnerOfLeft = new Array<number>(size).fill(-1);
  const pair = (start: number): boolean => {
    const reachedFrom = new Map<number, number>();
    const queue = [start];
    for (const left of queue) {
      for (let turn = 0; turn < size; turn++) {
        let right = (left + turn) % size;
        if (reachedFrom.has(right) || !fits(left, right)) continue;
        reachedFrom.set(right, left);
        if (partnerOfRight[right] !== -1) {
          queue.push(partnerOfRight[right] as number);
          continue;
        }
        while (right !== -1) {
          const taker = reachedFrom.get(right) as number;
          partnerOfRight[right] = taker;
          [partnerOfLeft[taker], right] = [right, partnerOfLeft[taker] as number];
        }
        return true;
      }
    }
    return false;
  };
  return partnerOfLeft.every((_, left) => pair(left));
}
