import { groupBy } from "../../group-by.ts";
import {
  type Box,
  type CompareOptions,
  canPair,
  compareNumbers,
  comparisonAt,
  isArray,
  isNumber,
  isObject,
  type Json,
  type JsonObject,
  jsonEqual,
  memberOf,
  membersOf,
  objectFrom,
  type Path,
  printJson,
  typeOf,
  valueAt,
  type Wanted,
} from "../../json/index.ts";
import { normalize } from "../normalizers/normalize.ts";
import { coordinatesOf, type RequiredLiteral } from "./coordinates.ts";
import { dataIn, hasBraces, patternLike } from "./literals.ts";
import { regexFrom } from "./regex.ts";
import { ANY, isTestKey, literal, memberName, type Shape, savesIn, shapeBelow, type TestName } from "./syntax.ts";
import { asText, fill, fillText, type Variables } from "./variables.ts";

/** A part of a value that does not match. */
export interface PatternFailure {
  readonly path: Path;
  /** The literal or the one test that failed, as the suite wrote it: with names, and not their values. */
  readonly expected: Json;
  /** Undefined if nothing is there, or if only its `length` is wrong. */
  readonly actual?: Json | undefined;
  readonly length?: number | undefined;
  /** Why the test could not be made, if it could not. */
  readonly message?: string | undefined;
}

export interface MatchOptions {
  readonly compare?: CompareOptions | undefined;
  /** `$save` adds to these. */
  readonly variables?: Variables | undefined;
  readonly shape?: Shape | undefined;
  /** The whole value before it was normalized. */
  readonly raw?: Json | undefined;
}

/** Where in the whole value a part lies, and what applies there. */
interface Site extends MatchOptions {
  readonly path: Path;
  readonly shape: Shape;
}

/** A test that could not be made. It fails the whole pattern, so that no `$not` around it can turn it into a pass. */
class Undecided extends Error {
  readonly failure: PatternFailure;

  constructor(failure: PatternFailure) {
    super();
    this.failure = failure;
  }
}

/** Enough to explain a failure, however large the value. */
const MOST_FAILURES = 20;

/** Empty if the value matches. Matching goes on after a failure, so that whatever is there is saved. */
export function patternFailures(pattern: Json, value: Json, options: MatchOptions = {}): PatternFailure[] {
  try {
    return match(pattern, value, { ...options, path: [], shape: options.shape ?? ANY }).slice(0, MOST_FAILURES);
  } catch (error) {
    if (error instanceof Undecided) return [error.failure];
    throw error;
  }
}

/** The options for something other than an answer's value, which is what their pointers and normalizers are for. */
export function withoutPointers(compare: CompareOptions | undefined): CompareOptions {
  const { ignore: _, unordered: __, normalize: ___, ...rest } = compare ?? {};
  return rest;
}

const below = (site: Site, step: string | number): Site => ({
  ...site,
  path: [...site.path, step],
  shape: shapeBelow(site.shape, step),
});

const holds = (pattern: Json, value: Json | undefined, site: Site): boolean => match(pattern, value, site).length === 0;

function match(pattern: Json, value: Json | undefined, site: Site): PatternFailure[] {
  const data = site.compare?.normalize && !(site.variables && hasBraces(pattern)) ? dataIn(pattern) : undefined;
  if (data !== undefined) return matchNormalized(data, value, site);
  if (isArray(pattern)) return matchItems(pattern, value, site);
  if (!isObject(pattern)) return matchEqual(pattern, value, site, (part) => part);
  if (Object.keys(pattern).some(isTestKey)) {
    return membersOf(pattern).flatMap(([test]) => matchTest(test as TestName, pattern, value, site));
  }
  if (!isObject(value)) return [{ path: site.path, expected: { $type: "object" }, actual: value }];
  return membersOf(pattern).flatMap(([key, part]) => {
    const name = nameFor(key, site);
    return match(part, memberOf(value, name), below(site, name));
  });
}

function matchNormalized(data: Json, value: Json | undefined, { path, shape, compare }: Site): PatternFailure[] {
  const expected = normalize(data, compare, path);
  if (expected.failure) return [{ path, expected: literal(data), actual: value }];
  return match(patternLike(data, expected.value), value, {
    path,
    shape,
    compare: { ...compare, normalize: undefined },
  });
}

function matchItems(patterns: readonly Json[], value: Json | undefined, site: Site): PatternFailure[] {
  const { path } = site;
  if (!isArray(value)) return [{ path, expected: { $type: "array" }, actual: value }];
  const { length } = value;
  const failures: PatternFailure[] =
    length === patterns.length ? [] : [{ path, expected: { $length: patterns.length }, length }];
  // Several pairings may fit, so a list that saves keeps its order: what is saved must not be a guess.
  if (comparisonAt(path, site.compare).isUnordered && savesIn(patterns).length === 0) {
    return failures.length > 0 || holdInAnyOrder(patterns, value, site)
      ? failures
      : [{ path, expected: patterns, actual: value }];
  }
  return failures.concat(patterns.slice(0, length).flatMap((part, at) => match(part, value[at], below(site, at))));
}

function holdInAnyOrder(patterns: readonly Json[], items: readonly Json[], site: Site): boolean {
  const { compare } = site;
  // A pointer that names an index, or a normalizer's, may make equal patterns mean different things.
  const isPositional = compare?.normalize !== undefined || comparisonAt(site.path, compare).isPositional;
  const alike = [...groupBy(patterns.keys(), (at) => (isPositional ? at : printJson(patterns[at] as Json))).values()];
  const literals = alike.map(([at]) =>
    compare?.normalize ? [] : literalsOf(patterns[at] as Json, below(site, at), []),
  );
  const { boxes, points } = coordinatesOf(literals, items, compare ?? {});
  const wanted = alike.map((same, group): Wanted => {
    const [at] = same;
    const fits = (item: number): boolean => holds(patterns[at] as Json, items[item], below(site, at));
    return { count: same.length, box: boxes[group] as Box, fits };
  });
  return canPair(wanted, points);
}

/** Some of the literals that a value needs in order to match: those outside any test and any unordered list. */
function literalsOf(pattern: Json, site: Site, path: Path): RequiredLiteral[] {
  const under = (part: Json, step: string | number): RequiredLiteral[] =>
    literalsOf(part, below(site, step), [...path, step]);
  if (isArray(pattern)) return comparisonAt(site.path, site.compare).isUnordered ? [] : pattern.flatMap(under);
  if (isObject(pattern)) {
    if (Object.keys(pattern).some(isTestKey)) return [];
    return membersOf(pattern).flatMap(([key, part]) => under(part, nameFor(key, site)));
  }
  const value = spelt(fill(pattern, site.variables), site.shape);
  const isIgnored = comparisonAt(site.path, site.compare).difference(value, undefined) === undefined;
  return isIgnored || isArray(value) || isObject(value) ? [] : [{ path, value }];
}

function matchFirstItems(patterns: readonly Json[], items: readonly Json[], site: Site): PatternFailure[] {
  const { length } = items;
  const failures = patterns.slice(0, length).flatMap((part, at) => match(part, items[at], below(site, at)));
  if (length >= patterns.length) return failures;
  return [{ path: site.path, expected: { $length: { $min: patterns.length } }, length }, ...failures];
}

function matchEqual(written: Json, value: Json | undefined, site: Site, shown: (part: Json) => Json): PatternFailure[] {
  const { value: expected, failure } = normalize(
    spelt(fill(written, site.variables), site.shape),
    site.compare,
    site.path,
  );
  if (failure) return [{ path: site.path, expected: shown(written), actual: value }];
  const difference = comparisonAt(site.path, site.compare).difference(expected, value);
  if (difference === undefined) return [];
  const { actual } = difference;
  const path = [...site.path, ...difference.path];
  if (difference.expected === undefined) return [{ path, expected: { $absent: true }, actual }];
  const showsNormalized = site.compare?.normalize && !(site.variables && hasBraces(written));
  const part = valueAt(showsNormalized ? expected : written, difference.path);
  // The difference may lie inside a saved value, which has no written part to show.
  if (part === undefined) return [{ path: site.path, expected: shown(written), actual: value }];
  return [{ path, expected: shown(part), actual }];
}

function matchTest(test: TestName, tests: JsonObject, value: Json | undefined, site: Site): PatternFailure[] {
  const argument = tests[test] as Json;
  const expected = { [test]: argument };
  const unless = (isRight: boolean): PatternFailure[] =>
    isRight ? [] : [{ path: site.path, expected, actual: value }];
  if (test === "$absent") return unless(value === undefined);
  if (test === "$anyOf") return unless((argument as Json[]).some((choice) => holds(choice, value, site)));
  if (test === "$allOf") return (argument as Json[]).flatMap((part) => match(part, value, site));
  if (value === undefined) return unless(false);

  switch (test) {
    case "$equals":
      return matchEqual(argument, value, site, (part) => ({ $equals: part }));
    case "$type":
      return unless(typeOf(value) === String(argument));
    case "$regex":
      return unless(typeof value === "string" && isFound(argument, value, site));
    case "$min":
    case "$max": {
      const bound = fill(argument, site.variables);
      if (!isNumber(value) || !isNumber(bound)) return unless(false);
      return unless(compareNumbers(value, bound) * (test === "$min" ? 1 : -1) >= 0);
    }
    case "$length": {
      if (typeof value !== "string" && !isArray(value)) return unless(false);
      const { length } = isArray(value) ? value : [...value];
      // A count is exact, whatever tolerance the numbers in the value have.
      const isRight = holds(argument, length, { path: [], shape: ANY, variables: site.variables });
      return isRight ? [] : [{ path: site.path, expected, length }];
    }
    case "$each":
      if (!isArray(value) || (value.length === 0 && tests.$length === undefined)) return unless(false);
      return value.flatMap((item, at) => match(argument, item, below(site, at)));
    case "$firstItems":
      return isArray(value) ? matchFirstItems(argument as Json[], value, site) : unless(false);
    case "$contains":
      if (isArray(value)) return unless(value.some((item, at) => holds(argument, item, below(site, at))));
      return unless(typeof value === "string" && hasText(value, argument, site));
    case "$not":
      return unless(!holds(argument, value, site));
    case "$save":
      site.variables?.set(String(argument), asGiven(value, site));
      return [];
  }
}

function isFound(source: Json, text: string, { path, variables }: Site): boolean {
  try {
    return regexFrom(asText(source), variables).test(text);
  } catch (error) {
    // The syntax was checked when the suite was loaded, so these are the engine's limits on size and on backtracking.
    if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
    const message = "The $regex could not be tested: a saved value in it, or the text, is too long.";
    throw new Undecided({ path, expected: { $regex: source }, actual: text, message });
  }
}

/** A part as the subject spelt it, where that is known: a token that is sent back must not be in lower case. */
function asGiven(value: Json, { raw, path, compare }: Site): Json {
  const given = valueAt(raw, path);
  if (given === undefined || typeOf(given) !== typeOf(value)) return value;
  const again = normalize(given, compare, path).value;
  return again !== undefined && jsonEqual(again, value) ? given : value;
}

function hasText(text: string, written: Json, { variables, shape }: Site): boolean {
  const part = spelt(fill(written, variables), shape);
  return (typeof part === "string" || isNumber(part)) && text.includes(asText(part));
}

const nameUnder = ({ caseless }: Shape, name: string): string => (caseless ? name.toLowerCase() : name);

const nameFor = (key: string, { shape, variables }: Site): string =>
  nameUnder(shape, fillText(memberName(key), variables));

/** A literal as a value of this shape would spell it. */
function spelt(value: Json, shape: Shape): Json {
  if (shape === ANY) return value;
  if (isArray(value)) return value.map((item, at) => spelt(item, shapeBelow(shape, at)));
  if (!isObject(value)) return shape.text && value !== null ? asText(value) : value;
  return objectFrom(
    membersOf(value).map(([name, item]) => [nameUnder(shape, name), spelt(item, shapeBelow(shape, name))]),
  );
}
