import { InvigilError } from "../errors.ts";
import { groupBy } from "../group-by.ts";
import { areOneDate, momentOf } from "./dates.ts";
import { isIntegerLiteral, type NumberRule, numberKey, numbersEqual, signOfZero, type Tolerances } from "./numbers.ts";
import { boxAround, canPair, type Wanted } from "./pairing.ts";
import type { Path } from "./pointer.ts";
import {
  endsHere,
  namesAnIndex,
  type PointerPatterns,
  patternsBelow,
  patternsBelowItems,
  patternsOf,
} from "./pointer-patterns.ts";
import { printJson, quote } from "./print.ts";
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
  /** Whether a captured JavaScript Date equals the day, the time without a zone and the time in UTC that it may stand for. */
  readonly javascriptDates?: boolean;
  /** Pointers to arrays that compare as multisets. `*` is any one step, and `**` any depth. */
  readonly unordered?: readonly string[];
  /** Pointers to arrays that keep their order, though `unordered` names them. */
  readonly ordered?: readonly string[];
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
interface Rules extends Tolerances, Pick<CompareOptions, "signedZero" | "memberOrder" | "javascriptDates"> {
  readonly numbers: NumberRule;
  readonly unordered: PointerPatterns;
  readonly ordered: PointerPatterns;
  readonly ignore: PointerPatterns;
}

const EXACT: Rules = { numbers: "value", unordered: [], ordered: [], ignore: [] };

export const firstDifference = (expected: Json, actual: Json, options?: CompareOptions): Difference | undefined =>
  differ(expected, actual, rulesOf(options), false);

/** Like `firstDifference`, but objects outside arrays may have members that `expected` doesn't name. */
export const firstOmission = (expected: Json, actual: Json, options?: CompareOptions): Difference | undefined =>
  differ(expected, actual, rulesOf(options), true);

/** How the part of a value at one path is compared. */
export interface PartComparison {
  readonly isUnordered: boolean;
  /** Whether a pointer names one of its items by index. */
  readonly isPositional: boolean;
  difference(expected: Json, actual: Json | undefined): Difference | undefined;
}

export function comparisonAt(path: Path, options: CompareOptions | undefined): PartComparison {
  let rules = rulesOf(options);
  for (const step of path) if (!endsHere(rules.ignore)) rules = below(rules, step);
  return {
    isUnordered: isUnordered(rules),
    isPositional: tellsItemsApart(rules),
    difference: (expected, actual) => differ(expected, actual, rules, false),
  };
}

export const jsonEqual = (a: Json, b: Json, options?: CompareOptions): boolean =>
  firstDifference(a, b, options) === undefined;

/** A key that is the same for two values exactly when they are equal with no options. */
export function equalityKey(value: Json): string {
  return keyOf(value, EXACT, { point: [], isExact: true }, Infinity);
}

/** What a key leaves out. */
interface Remainder {
  /** The numbers that have a tolerance, in the key's order. Those of an unordered array are sorted. */
  readonly point: number[];
  /** Whether values with this key are sure to be equal. */
  isExact: boolean;
}

/** Equal values have equal keys, and points that lie within the tolerances of each other. It reads so many `levels`. */
function keyOf(value: Json, rules: Rules, rest: Remainder, levels: number): string {
  if (endsHere(rules.ignore)) return "_";
  if (isNumber(value)) {
    if ((rules.tolerance ?? rules.relativeTolerance) === undefined || rules.numbers === "text")
      return ((rules.signedZero && signOfZero(value, rules.numbers)) || "") + numberKey(value, rules.numbers);
    rest.point.push(Number(value));
    rest.isExact = false;
    return rules.numbers === "typed" && isIntegerLiteral(value) ? "integer" : "number";
  }
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const vague = levels === 0 ? "deep" : rules.javascriptDates && momentOf(value);
  if (vague) {
    rest.isExact = false;
    return vague;
  }
  if (isArray(value)) {
    if (!isUnordered(rules))
      return `[${value.map((item, at) => keyOf(item, below(rules, at), rest, levels - 1)).join()}]`;
    const [inner, start] = [belowItems(rules), rest.point.length];
    const keys = value.map((item) => keyOf(item, inner, rest, levels - 1));
    for (const x of Float64Array.from(rest.point.splice(start)).sort()) rest.point.push(x);
    if (tellsItemsApart(rules)) rest.isExact = false;
    return `[${keys.sort().join()}]`;
  }
  const members: string[] = [];
  for (const name of rules.memberOrder ? namesOf(value) : Object.keys(value).sort()) {
    const inner = below(rules, name);
    if (!endsHere(inner.ignore)) members.push(`${quote(name)}:${keyOf(value[name] as Json, inner, rest, levels - 1)}`);
  }
  return `{${members.join()}}`;
}

function rulesOf(options: CompareOptions | undefined): Rules {
  if (options === undefined) return EXACT;
  const { numbers = "value", unordered, ordered, ignore } = options;
  return {
    ...options,
    numbers,
    unordered: patternsOf(unordered),
    ordered: patternsOf(ordered),
    ignore: patternsOf(ignore),
  };
}

function below(rules: Rules, step: string | number): Rules {
  if (rules.unordered.length === 0 && rules.ignore.length === 0) return rules;
  return {
    ...rules,
    unordered: patternsBelow(rules.unordered, step),
    ordered: patternsBelow(rules.ordered, step),
    ignore: patternsBelow(rules.ignore, step),
  };
}

/** Rules that overlook whatever those of any one item do. */
const belowItems = (rules: Rules): Rules => ({
  ...rules,
  unordered: patternsBelowItems(rules.unordered),
  // An exception holds for all items only if it has a wildcard here.
  ordered: patternsBelow(rules.ordered, "*"),
  ignore: patternsBelowItems(rules.ignore),
});

const isUnordered = ({ unordered, ordered }: Rules): boolean => endsHere(unordered) && !endsHere(ordered);

const tellsItemsApart = ({ unordered, ordered, ignore }: Rules): boolean =>
  namesAnIndex(unordered) || namesAnIndex(ordered) || namesAnIndex(ignore);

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
    if (!isUnordered(rules)) return differInOrder(expected, actual, rules);
    if (sameMultiset(expected, actual, rules)) return undefined;
  } else if (isObject(expected) && isObject(actual)) {
    if (rules.javascriptDates && areOneDate(expected, actual)) return undefined;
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
  const pairs = forcedPairs(expected, actual, rules);
  if (pairs === undefined) return false;
  // Deep values recurse through here, so this frame is kept small.
  for (let pair = pairs.pop(); pair; pair = pairs.pop())
    if (differ(pair.expected, pair.actual, pair.rules, false)) return false;
  return true;
}

interface Pair {
  readonly expected: Json;
  readonly actual: Json;
  readonly rules: Rules;
}

/** The items that have only one possible partner, and are yet to be compared. Undefined if the others cannot be paired. */
function forcedPairs(expected: readonly Json[], actual: readonly Json[], rules: Rules): Pair[] | undefined {
  if (expected.length !== actual.length) return undefined;
  const [inner, isPositional] = [belowItems(rules), tellsItemsApart(rules)];
  const [wanted, given] = [itemsByKey(expected, inner), itemsByKey(actual, inner)];
  for (const [key, items] of wanted) if (given.get(key)?.length !== items.length) return undefined;
  const pairs: Pair[] = [];
  for (const [key, items] of wanted) {
    const [[first], others] = [items, given.get(key) as [Item, ...Item[]]];
    if (first.isExact && !isPositional) continue;
    if (items.length === 1)
      pairs.push({ expected: first.value, actual: others[0].value, rules: below(rules, first.at) });
    else if (!canPairItems(items, others, rules)) return undefined;
  }
  return pairs;
}

function canPairItems(items: readonly Item[], others: readonly Item[], rules: Rules): boolean {
  const isPositional = tellsItemsApart(rules);
  try {
    const alike = groupBy(items, ({ value, at }) => (isPositional ? at : printJson(value)));
    const wants = Array.from(alike.values(), (same): Wanted => {
      const [{ value, at, point }] = same;
      const fits = (other: number): boolean => !differ(value, others[other]?.value, below(rules, at), false);
      return { count: same.length, box: boxAround(point, rules), fits };
    });
    const points = others.map(({ point }) => point);
    return canPair(wants, points);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    // It takes hundreds of levels that each leave a choice. Either verdict would be a guess.
    throw new InvigilError("an expected value has too many levels of unordered lists to be compared", {
      hint: 'Let "unordered" name only the lists that need it.',
    });
  }
}

interface Item extends Remainder {
  readonly value: Json;
  readonly at: number;
}

/** Each level of nested lists makes its own keys, so keys that read all levels would take cubic time. */
const KEY_LEVELS = 32;

function itemsByKey(values: readonly Json[], rules: Rules): Map<string, [Item, ...Item[]]> {
  const items = values.map((value, at): Item => ({ value, at, point: [], isExact: true }));
  return groupBy(items, (item) => keyOf(item.value, rules, item, KEY_LEVELS));
}
