// Two bugs can both turn `true` into `false`. Then only the inputs tell them apart, by what those that pass lack.
import { isObject, type Json, quote } from "../../json/index.ts";
import { nodesOf } from "../../json/nodes.ts";
import { countBy } from "../../list.ts";
import { describeTrait, traitsOfPart } from "./traits.ts";

export function traitsOfInput(input: Json | undefined): Set<string> {
  const traits = new Set<string>();
  for (const { value } of nodesOf(input)) {
    if (isObject(value)) for (const name of Object.keys(value)) traits.add(`the member ${quote(name)}`);
    else for (const trait of traitsOfPart(value)) traits.add(describeTrait(trait));
  }
  return traits;
}

/** A trait that more than this share of the passing inputs have triggers nothing. */
const HARMLESS = 1 / 4;
/** Two inputs often share a trait by chance. */
export const FEWEST_INPUTS = 3;
const MOST_TRIGGERS = 8;

/** Many groups of failures are contrasted with the same passing inputs, so their traits are counted once. */
export class PassingInputs {
  private count = 0;
  private readonly withTrait = new Map<string, number>();

  add(input: Json | undefined): void {
    this.count++;
    for (const trait of traitsOfInput(input)) this.withTrait.set(trait, (this.withTrait.get(trait) ?? 0) + 1);
  }

  isHarmless = (trait: string): boolean => (this.withTrait.get(trait) ?? 0) > HARMLESS * this.count;
}

/** The few traits that divide the inputs of like failures, the commonest first. There are none if one fits them all. */
export function findTriggers(failing: readonly (Json | undefined)[], passing: PassingInputs | undefined): string[] {
  if (passing === undefined) return [];
  const triggers: string[] = [];
  for (let left = failing.map(traitsOfInput); triggers.length < MOST_TRIGGERS; ) {
    const [[trigger, count] = ["", 0]] = [...countTraits(left)]
      .filter(([trait]) => !passing.isHarmless(trait))
      .sort(([, inA], [, inB]) => inB - inA);
    if (count < FEWEST_INPUTS || count === failing.length) break;
    triggers.push(trigger);
    left = left.filter((traits) => !traits.has(trigger));
  }
  return triggers;
}

const countTraits = (inputs: readonly ReadonlySet<string>[]): Map<string, number> =>
  countBy(
    inputs.flatMap((traits) => [...traits]),
    String,
  );
