import { groupBy } from "../../group-by.ts";
import {
  type Box,
  boxAround,
  canPair,
  comparisonAt,
  isArray,
  isNumber,
  isObject,
  type Json,
  membersOf,
  type Path,
  type Point,
  printJson,
  printPointer,
  type Tolerances,
  valueAt,
  type Wanted,
} from "../../json/index.ts";
import { below, nameFor, quiet, type Site, spelt, type Truth } from "./site.ts";
import { isTestKey } from "./syntax.ts";
import { fill } from "./variables.ts";

/** Whether each pattern can have an item of its own. */
export function matchInAnyOrder(
  patterns: readonly Json[],
  items: readonly Json[],
  site: Site,
  match: (pattern: Json, item: Json | undefined, site: Site) => Truth,
): Truth {
  const { compare } = site;
  // A pointer that names an index, or a normalizer's, may make equal patterns mean different things.
  const isPositional = compare?.normalize !== undefined || comparisonAt(site.path, compare).isPositional;
  const alike = [...groupBy(patterns.keys(), (at) => (isPositional ? at : printJson(patterns[at] as Json))).values()];
  const pairs = (usesLiterals: boolean, accepts: (truth: Truth) => boolean): boolean => {
    const literals = alike.map(([at]) => (usesLiterals ? literalsOf(patterns[at] as Json, below(site, at), []) : []));
    const { boxes, points } = coordinatesOf(literals, items, compare ?? {});
    const wanted = alike.map((same, group): Wanted => {
      const [at] = same;
      const fits = (item: number): boolean => accepts(match(patterns[at] as Json, items[item], below(quiet(site), at)));
      return { count: same.length, box: boxes[group] as Box, fits };
    });
    return canPair(wanted, points);
  };
  if (pairs(!compare?.normalize, (truth) => truth === true)) return true;
  return site.isUnderNot && pairs(false, (truth) => truth !== false) ? undefined : false;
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

/** A string, number, boolean or null that an item must have in order to match a pattern. */
interface RequiredLiteral {
  readonly path: Path;
  readonly value: Json;
}

/** Each item is looked up at each of these paths, so their number must not grow with that of the patterns. */
const MOST_AXES = 16;

/** Gives each item a point, and each pattern a box that holds its matches. The axes are the paths required most often. */
function coordinatesOf(
  patterns: readonly (readonly RequiredLiteral[])[],
  items: readonly Json[],
  tolerances: Tolerances,
): { readonly boxes: Box[]; readonly points: Point[] } {
  const axes = [...groupBy(patterns.flat(), ({ path }) => printPointer(path))]
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, MOST_AXES);
  const codes = new Map<Json | undefined, number>();
  const coordinate = (value: Json | undefined): number => {
    if (isNumber(value)) return Number(value);
    const scalar = isArray(value) || isObject(value) ? undefined : value;
    if (!codes.has(scalar)) codes.set(scalar, codes.size);
    return codes.get(scalar) as number;
  };
  const boundsOf = (value: Json | undefined): Box => {
    if (value === undefined) return { low: [-Infinity], high: [Infinity] };
    return boxAround([coordinate(value)], isNumber(value) ? tolerances : {});
  };
  return {
    points: items.map((item) => axes.map(([, [{ path }]]) => coordinate(valueAt(item, path)))),
    boxes: patterns.map((literals) => {
      const byPointer = new Map(literals.map(({ path, value }) => [printPointer(path), value]));
      const bounds = axes.map(([pointer]) => boundsOf(byPointer.get(pointer)));
      return { low: bounds.flatMap(({ low }) => low), high: bounds.flatMap(({ high }) => high) };
    }),
  };
}
