import type { CompareOptions } from "../../json/index.ts";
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
  const union = x.includes !== undefined && y.includes !== undefined ? [unionOf([x.includes, y.includes])] : [];
  return [...exampleReplies(x), ...exampleReplies(y), ...union.map(valueReply)].some((reply) =>
    [x, y].every((oracle) => mismatchOf(oracle, reply, compare) === undefined),
  );
}

/** Options under which two expected values are equal whenever some answer could equal each under its own. */
function loosest(a: CompareOptions = {}, b: CompareOptions = {}): CompareOptions {
  const rank = Math.max(...[a, b].map(({ numbers = "value" }) => STRICTEST_FIRST.indexOf(numbers)));
  const slack = Number(a.tolerance ?? 0) + Number(b.tolerance ?? 0);
  return {
    numbers: STRICTEST_FIRST[rank],
    // The sum of two doubles may fall just short of the exact one.
    tolerance: slack > 0 ? Math.min(slack * (1 + 4 * Number.EPSILON), Number.MAX_VALUE) : undefined,
    ignore: [...(a.ignore ?? []), ...(b.ignore ?? [])],
    unordered: [...(a.unordered ?? []), ...(b.unordered ?? [])],
  };
}
