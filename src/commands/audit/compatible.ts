import { type CompareOptions, type Json, jsonEqual } from "../../json/index.ts";
import { allowsOneAnswer, kindOf, mismatchOf, type Oracle } from "../../judge/oracle.ts";
import { exampleReplies, unionOf, valueReply } from "./examples.ts";

export interface Expectation {
  readonly oracle: Oracle | undefined;
  readonly compare: CompareOptions | undefined;
}

const STRICTEST_FIRST = ["text", "typed", "value", "double"] as const;

/** False only where it is certain that no answer satisfies both. */
export function compatible(a: Expectation, b: Expectation): boolean {
  const [x, y] = [a.oracle ?? {}, b.oracle ?? {}];
  if (x.anyOf) return x.anyOf.some((oracle) => compatible({ ...a, oracle }, b));
  if (y.anyOf) return compatible(b, a);
  const [first = [], second = []] = [x, y].map(
    (oracle): readonly string[] => kindOf(oracle)[0]?.accepts ?? ["value", "bytes"],
  );
  if (!first.some((type) => second.includes(type))) return false;
  // A pattern over refusals may allow any name.
  if (typeof x.error === "object" || typeof y.error === "object") return true;
  if (x.error !== undefined && y.error !== undefined) return x.error === y.error || [x.error, y.error].includes(true);
  // Any other kind of oracle is assumed to be compatible.
  const isKnown = ({ value, valueBase64, includes, schema }: Oracle): boolean =>
    [value, valueBase64, includes, schema].some((argument) => argument !== undefined);
  if (!isKnown(x) || !isKnown(y)) return true;
  if (x.schema !== undefined && y.schema === undefined) return compatible(b, a);
  if (y.schema !== undefined && !allowsOneAnswer(x, a.compare)) return true;

  const compare = loosest(a.compare, b.compare);
  if (compare === undefined) return true;
  const union = x.includes !== undefined && y.includes !== undefined ? [unionOf([x.includes, y.includes])] : [];
  // The union is only one of the orders, and cannot join two texts that are parsed later.
  if (union.length > 0 && (compare.memberOrder || compare.normalize?.length)) return true;
  return [...exampleReplies(x), ...exampleReplies(y), ...union.map(valueReply)].some((reply) =>
    [x, y].every((oracle) => mismatchOf(oracle, reply, compare) === undefined),
  );
}

/** Options under which two expected values are equal whenever some answer could equal each under its own, if any are. */
function loosest(a: CompareOptions = {}, b: CompareOptions = {}): CompareOptions | undefined {
  const rank = Math.max(...[a, b].map(({ numbers = "value" }) => STRICTEST_FIRST.indexOf(numbers)));
  const absolute = Number(a.tolerance ?? 0) + Number(b.tolerance ?? 0);
  const relative = Number(a.relativeTolerance ?? 0) + Number(b.relativeTolerance ?? 0);
  if (relative >= 1 || !jsonEqual((a.normalize ?? []) as Json, (b.normalize ?? []) as Json)) return undefined;
  // An answer may use one kind of bound towards each value, and a fraction may be of the larger one.
  // Also, the sum of two doubles may fall just short of the exact one.
  const margin = ((absolute > 0 && relative > 0 ? 2 : 1) / (1 - relative)) * (1 + 4 * Number.EPSILON);
  const bound = (sum: number): number | undefined => (sum > 0 ? Math.min(sum * margin, Number.MAX_VALUE) : undefined);
  return {
    normalize: a.normalize,
    numbers: STRICTEST_FIRST[rank],
    tolerance: bound(absolute),
    relativeTolerance: bound(relative),
    signedZero: a.signedZero && b.signedZero && absolute === 0,
    memberOrder: a.memberOrder && b.memberOrder,
    javascriptDates: a.javascriptDates || b.javascriptDates,
    ignore: [...(a.ignore ?? []), ...(b.ignore ?? [])],
    unordered: [...(a.unordered ?? []), ...(b.unordered ?? [])],
    ordered: a.ordered?.filter((pointer) => b.ordered?.includes(pointer)),
  };
}
