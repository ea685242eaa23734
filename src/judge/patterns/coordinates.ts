import { groupBy } from "../../group-by.ts";
import {
  type Box,
  boxAround,
  isArray,
  isNumber,
  isObject,
  type Json,
  type Path,
  type Point,
  printPointer,
  type Tolerances,
  valueAt,
} from "../../json/index.ts";

/** A string, number, boolean or null that an item must have in order to match a pattern. */
export interface RequiredLiteral {
  readonly path: Path;
  readonly value: Json;
}

/** Each item is looked up at each of these paths, so their number must not grow with that of the patterns. */
const MOST_AXES = 16;

/** Gives each item a point, and each pattern a box that holds its matches. The axes are the paths required most often. */
export function coordinatesOf(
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
