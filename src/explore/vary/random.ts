import { sha256 } from "../../json/digest.ts";

/** A seeded random number generator. */
export class Random {
  private readonly seed: string;
  private blocks = 0;
  private digits = "";

  constructor(seed: string) {
    this.seed = seed;
  }

  /** An integer from 0 (inclusive) to `limit` (exclusive). */
  below(limit: number): number {
    this.digits ||= sha256(`${this.seed}/${this.blocks++}`);
    const draw = Number.parseInt(this.digits.slice(0, 8), 16);
    this.digits = this.digits.slice(8);
    return Math.floor((draw / 2 ** 32) * limit);
  }

  oneIn(chances: number): boolean {
    return this.below(chances) === 0;
  }

  /** Undefined only for an empty list. */
  pick<Items extends readonly unknown[]>(
    items: Items,
  ): Items[number] | (0 extends Items["length"] ? undefined : never) {
    return items[this.below(items.length)] as never;
  }

  /** Calls one of the choices, picked with a probability proportional to its weight. */
  choose<Result>(...choices: readonly (readonly [weight: number, make: () => Result])[]): Result {
    let left = this.below(choices.reduce((sum, [weight]) => sum + weight, 0));
    for (const [weight, make] of choices) {
      left -= weight;
      if (left < 0) return make();
    }
    throw new RangeError("there is nothing to choose from");
  }

  /** A start and an end within a length, mostly close together. */
  range(length: number): [start: number, end: number] {
    const start = this.below(length);
    return [start, Math.min(length, start + 1 + this.below(this.oneIn(3) ? length - start : 2))];
  }
}
