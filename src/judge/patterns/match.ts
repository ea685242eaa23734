import {
  type CompareOptions,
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
  typeOf,
  valueAt,
} from "../../json/index.ts";
import { countCodePoints } from "../../text/excerpt.ts";
import { secondsFor, TOO_SLOW, withTimeLimit } from "../../text/time-limit.ts";
import { normalize } from "../normalizers/normalize.ts";
import { dataIn, hasBraces, patternLike } from "./literals.ts";
import { Abandoned, bytesAt, hasMatch, hasText, stopped } from "./search.ts";
import {
  below,
  hasUnreadJson,
  type MatchOptions,
  type MatchProgress,
  nameFor,
  type PatternFailure,
  quiet,
  type Site,
  spelt,
  type TextSearch,
  type Truth,
} from "./site.ts";
import { ANY, isTestKey, literal, savesIn, type TestName } from "./syntax.ts";
import { matchInAnyOrder } from "./unordered.ts";
import { fill } from "./variables.ts";

/** Enough to explain a failure, however large the value. */
const MOST_FAILURES = 20;

/** Empty if the value matches. Matching goes on after a failure, so that whatever is there is saved. */
export function patternFailures(pattern: Json, value: Json, options: MatchOptions = {}): PatternFailure[] {
  const { compare, variables, raw, shape = ANY } = options;
  let progress: MatchProgress = { steps: 0, characters: 0 };
  const work = (visitMore?: (failure: PatternFailure) => void): PatternFailure[] => {
    const kept: PatternFailure[] = [];
    let count = 0;
    const report = (failure: PatternFailure): void =>
      void (count++ < MOST_FAILURES ? kept.push(failure) : visitMore?.(failure));
    progress = { steps: 0, characters: 0 };
    match(pattern, value, { compare, variables, raw, shape, path: [], progress, report });
    if (count > MOST_FAILURES)
      kept.push({ ...(kept.pop() as PatternFailure), moreParts: count - MOST_FAILURES, eachMore: work });
    return kept;
  };
  try {
    // Only a search can be endless. Other work that is stopped gets twice the time.
    const earned = (had: number): number =>
      progress.search ? secondsFor(progress.steps, progress.characters) : 2 * had;
    const failures = withTimeLimit(() => work(), earned);
    return failures === TOO_SLOW ? [stopped(progress.search as TextSearch)] : failures;
  } catch (error) {
    if (error instanceof Abandoned) return [error.failure];
    throw error;
  }
}

/** The options for something other than an answer's value, which is what their pointers and normalizers are for. */
export function withoutPointers(compare: CompareOptions | undefined): CompareOptions {
  const { ignore: _, unordered: __, ordered: ___, normalize: ____, ...rest } = compare ?? {};
  return rest;
}

function failed(site: Site, expected: Json, actual: Json | undefined): false {
  site.report?.({ path: site.path, expected, actual });
  return false;
}

/** `test` cannot apply to what is there. Where nothing is, the match has simply failed. */
function inapplicable(test: string, site: Site, expected: Json, actual: Json | undefined): Truth {
  failed(site, expected, actual);
  if (actual === undefined) return false;
  if (site.isUnderNot)
    site.progress.obstacle = `Inside $not, ${test} cannot decide on ${describeType(actual, site)}. If that is allowed there, write { $allOf: [{ $type: TYPE }, TEST] } in place of that test.`;
  return undefined;
}

function describeType(value: Json, site: Site): string {
  if (bytesAt(value, site)) return "bytes that are not UTF-8";
  return isArray(value) && value.length === 0 ? "an empty list" : `a value of type ${typeOf(value)}`;
}

function match(pattern: Json, value: Json | undefined, site: Site): Truth {
  site.progress.steps++;
  if (isObject(pattern) && Object.keys(pattern).some(isTestKey))
    return all(membersOf(pattern), ([test]) => matchTest(test as TestName, pattern, value, site));
  if (site.shape.bytes === "only") return inapplicable("a pattern of data", site, pattern, value);
  const data = site.compare?.normalize && !(site.variables && hasBraces(pattern)) ? dataIn(pattern) : undefined;
  if (data !== undefined) return matchNormalized(data, value, site);
  if (isArray(pattern)) return matchItems(pattern, value, site);
  if (!isObject(pattern)) return matchEqual(pattern, value, site, (part) => part);
  if (!isObject(value)) return inapplicable("a map", site, { $type: "object" }, value);
  if (bytesAt(value, site) && !Object.hasOwn(pattern, "base64"))
    return inapplicable("a map", site, { $type: "object" }, value);
  return all(membersOf(pattern), ([key, part]) => {
    const name = nameFor(key, site);
    if (name === "json" && hasUnreadJson(value, site)) return matchUnread(part, below(site, name));
    return match(part, memberOf(value, name), below(site, name));
  });
}

/** What is there but has no value is not absent, so no pattern holds for it, and neither does its negation. */
function matchUnread(pattern: Json, site: Site): undefined {
  const obstacle = "JSON that has a repeated member, a byte-order mark or too many levels";
  if (match(pattern, undefined, site))
    site.report?.({
      path: site.path,
      expected: pattern,
      actual: "(unread JSON)",
      message: `The body is ${obstacle}. Judge "body" instead.`,
    });
  site.progress.obstacle = `Inside $not, nothing can decide on a body of ${obstacle}. Judge "body" instead.`;
  return undefined;
}

function matchNormalized(data: Json, value: Json | undefined, site: Site): Truth {
  const expected = normalize(data, site.compare, site.path);
  if (expected.failure) return inapplicable("a literal that cannot be normalized", site, literal(data), value);
  const compare = { ...site.compare, normalize: undefined };
  return match(patternLike(data, expected.value), value, { ...site, compare, variables: undefined });
}

function matchItems(patterns: readonly Json[], value: Json | undefined, site: Site): Truth {
  const { path } = site;
  if (!isArray(value)) return inapplicable("a list", site, { $type: "array" }, value);
  const { length } = value;
  const fits = length === patterns.length;
  if (!fits) site.report?.({ path, expected: { $length: patterns.length }, length });
  // Several pairings may fit, so a list that saves keeps its order: what is saved must not be a guess.
  if (!comparisonAt(path, site.compare).isUnordered || savesIn(patterns).length > 0)
    return both(fits, matchInOrder(patterns, value, site));
  if (!fits) return false;
  const truth = matchInAnyOrder(patterns, value, site, match);
  if (!truth) failed(site, patterns, value);
  return truth;
}

const matchInOrder = (patterns: readonly Json[], items: readonly Json[], site: Site): Truth =>
  all(patterns.slice(0, items.length), (part, at) => match(part, items[at], below(site, at)));

function matchFirstItems(patterns: readonly Json[], items: readonly Json[], site: Site): Truth {
  const { length } = items;
  const fits = length >= patterns.length;
  if (!fits) site.report?.({ path: site.path, expected: { $length: { $min: patterns.length } }, length });
  return both(fits, matchInOrder(patterns, items, site));
}

function matchEqual(written: Json, value: Json | undefined, site: Site, shown: (part: Json) => Json): Truth {
  const { value: expected, failure } = normalize(
    spelt(fill(written, site.variables), site.shape),
    site.compare,
    site.path,
  );
  if (failure) return inapplicable("a literal that cannot be normalized", site, shown(written), value);
  const difference = comparisonAt(site.path, site.compare).difference(expected, value);
  if (difference === undefined || site.report === undefined) return difference === undefined;
  const there = { ...site, path: [...site.path, ...difference.path] };
  if (difference.expected === undefined) return failed(there, { $absent: true }, difference.actual);
  const showsNormalized = site.compare?.normalize && !(site.variables && hasBraces(written));
  const part = valueAt(showsNormalized ? expected : written, difference.path);
  // The difference may lie inside a saved value, which has no written part to show.
  return part === undefined ? failed(site, shown(written), value) : failed(there, shown(part), difference.actual);
}

function matchTest(test: TestName, tests: JsonObject, value: Json | undefined, site: Site): Truth {
  const argument = tests[test] as Json;
  const expected = { [test]: argument };
  const cannotApply = (): Truth => inapplicable(test, site, expected, value);
  const own = (truth: Truth): Truth => (truth === undefined ? cannotApply() : truth || failed(site, expected, value));
  const joined = (truth: Truth): Truth => {
    if (!truth) failed(site, expected, value);
    return truth;
  };
  if (test === "$absent") return own(value === undefined);
  if (test === "$anyOf") return joined(some(argument as Json[], (choice) => match(choice, value, quiet(site))));
  if (test === "$allOf") return all(argument as Json[], (part) => match(part, value, site));
  if (value === undefined) return own(false);
  if (test === "$not") return matchNot(argument, value, site);
  if (test === "$regex") return own(hasMatch(value, argument, site));
  if (test === "$contains") {
    if (!isArray(value)) return own(hasText(value, argument, site));
    return joined(some(value, (item, at) => match(argument, item, below(quiet(site), at))));
  }
  if (site.shape.bytes === "only") return cannotApply();

  switch (test) {
    case "$equals":
      return matchEqual(argument, value, site, (part) => ({ $equals: part }));
    case "$type":
      return own(typeOf(value) === String(argument));
    case "$min":
    case "$max": {
      const bound = fill(argument, site.variables);
      if (!isNumber(value) || !isNumber(bound)) return cannotApply();
      return own(compareNumbers(value, bound) * (test === "$min" ? 1 : -1) >= 0);
    }
    case "$length": {
      if (typeof value !== "string" && !isArray(value)) return cannotApply();
      const length = isArray(value) ? value.length : countCodePoints(value);
      // A count is exact, whatever tolerance the numbers in the value have.
      const truth = match(argument, length, { ...quiet(site), shape: ANY, compare: undefined, raw: undefined });
      if (!truth) site.report?.({ path: site.path, expected, length });
      return truth;
    }
    case "$each":
      if (!isArray(value) || (value.length === 0 && tests.$length === undefined)) return cannotApply();
      return all(value, (item, at) => match(argument, item, below(site, at)));
    case "$firstItems":
      return isArray(value) ? matchFirstItems(argument as Json[], value, site) : cannotApply();
    case "$save":
      site.variables?.set(String(argument), asGiven(value, site));
      return true;
  }
}

function matchNot(pattern: Json, actual: Json, site: Site): Truth {
  const truth = match(pattern, actual, { ...site, report: undefined, isUnderNot: true });
  if (truth === false) return true;
  const message = truth === undefined ? site.progress.obstacle : undefined;
  site.report?.({ path: site.path, expected: { $not: pattern }, actual, ...(message && { message }) });
  return truth === undefined ? undefined : false;
}

/** A part as the subject spelt it, where that is known: a token that is sent back must not be in lower case. */
function asGiven(value: Json, { raw, path, compare }: Site): Json {
  const given = valueAt(raw, path);
  if (given === undefined || typeOf(given) !== typeOf(value)) return value;
  const again = normalize(given, compare, path).value;
  return again !== undefined && jsonEqual(again, value) ? given : value;
}

const both = (a: Truth, b: Truth): Truth => (a === false || b === false ? false : a && b);

/** It tries every item, since each may save a value or have a failure to report. */
export const all = <T>(items: readonly T[], test: (item: T, at: number) => Truth): Truth =>
  items.reduce<Truth>((truth, item, at) => both(truth, test(item, at)), true);

export function some<T>(items: readonly T[], test: (item: T, at: number) => Truth): Truth {
  let truth: Truth = false;
  for (const [at, item] of items.entries()) {
    const own = test(item, at);
    if (own) return true;
    if (own === undefined) truth = undefined;
  }
  return truth;
}
