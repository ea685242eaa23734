// Two bugs can both turn `true` into `false`. Then only the inputs tell them apart.
import { isObject, type Json } from "../../json/index.ts";
import { nodesOf } from "../../json/nodes.ts";
import { countBy } from "../../list.ts";
import { describeTrait, traitsOfPart } from "./traits.ts";

/** Member names are left out, as every input of a kind has the same ones. */
export const traitsOfInput = (input: Json | undefined): Set<string> =>
  new Set(nodesOf(input).flatMap(({ value }) => (isObject(value) ? [] : traitsOfPart(value).map(describeTrait))));

/** A trait that so many of the inputs of other failures have is how the inputs look, and triggers nothing. */
const ORDINARY = 3 / 4;
const MOST_TRIGGERS = 4;

type Traits = ReadonlySet<string>;

/**
 * The few traits that divide the inputs of like failures, the commonest first. There are none if one trait fits all of
 * the inputs, or if a few traits do not.
 */
export function findTriggers(alike: readonly Traits[], others: readonly Traits[]): string[] {
  const elsewhere = countTraits(others);
  const triggers: string[] = [];
  for (let left = alike; left.length > 1; ) {
    const [[trigger, count] = ["", 0]] = [...countTraits(left)]
      .filter(([trait]) => (elsewhere.get(trait) ?? 0) <= ORDINARY * others.length)
      .sort(([a, inA], [b, inB]) => inB - inA || (elsewhere.get(a) ?? 0) - (elsewhere.get(b) ?? 0));
    if (count === alike.length || triggers.length === MOST_TRIGGERS) return [];
    if (count < 2) break;
    triggers.push(trigger);
    left = left.filter((traits) => !traits.has(trigger));
  }
  return triggers;
}

const countTraits = (inputs: readonly Traits[]): Map<string, number> =>
  countBy(
    inputs.flatMap((traits) => [...traits]),
    String,
  );
