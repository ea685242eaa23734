import { type AnyNumber, isIntegerLiteral } from "../../json/numbers.ts";
import type { Json, JsonObject, Member } from "../../json/value.ts";
import { isArray, isNumber, isObject, membersOf, numberFrom, objectFrom, typeOf } from "../../json/value.ts";
import { BOUNDARY_NUMBERS, EMPTY_VALUES, SMALL_NUMBERS, WORDS } from "./edge-cases.ts";
import type { InputParts } from "./input-parts.ts";
import { varyList } from "./list.ts";
import type { Random } from "./random.ts";
import { varyText } from "./text.ts";

export interface VaryContext {
  readonly random: Random;
  readonly pool: InputParts;
  readonly slot: string;
  /** Every part of the same case. Bugs often need two parts to be equal, or nearly so. */
  readonly neighbours: readonly Json[];
  /** False for a whole input, whose type an adapter takes for granted. */
  readonly mayChangeType: boolean;
}

/** Makes one random change to a value itself, rather than to a part of it. */
export function varyValue(value: Json, context: VaryContext): Json {
  const { random, pool, slot, neighbours, mayChangeType } = context;
  const alike = neighbours.filter((other) => other !== value && typeOf(other) === typeOf(value));
  const isPlain = value === null || typeof value === "boolean";
  return random.choose<Json>(
    [isPlain ? 4 : 20, () => edit(value, context)],
    [mayChangeType ? 4 : 1, () => random.pick(pool.at(slot)) ?? null],
    [alike.length > 0 ? 2 : 0, () => random.pick(alike) ?? null],
    [mayChangeType ? 2 : 0, () => random.pick(EMPTY_VALUES) ?? null],
    [mayChangeType ? 1 : 0, () => random.pick([[value], { a: value }, random.pick(neighbours) ?? null] as const)],
  );
}

function donorFor<Value extends Json>(value: Value, { random, pool, slot }: VaryContext): Value {
  const near = random.oneIn(5) ? undefined : random.pick(pool.at(slot));
  if (near !== undefined && typeOf(near) === typeOf(value)) return near as Value;
  return (random.pick(pool.at(typeOf(value))) ?? value) as Value;
}

const editText = (text: string, context: VaryContext): string =>
  varyText(text, context.random, () => donorFor(text, context));

function edit(value: Json, context: VaryContext): Json {
  if (typeof value === "string") return editText(value, context);
  if (isNumber(value)) return varyNumber(value, context);
  if (isObject(value)) return varyObject(value, context);
  if (isArray(value)) return varyList(value, context.random, () => donorFor(value, context));
  return value === null ? 0 : !value;
}

function varyNumber(number: AnyNumber, { random, neighbours }: VaryContext): Json {
  const finite = (double: number): Json => (Number.isFinite(double) ? double + 0 : 0);
  const step = (from: AnyNumber, by: number): Json =>
    isIntegerLiteral(from) ? numberFrom(String(BigInt(String(from)) + BigInt(by))) : finite(+from + by);
  const sizeOfNeighbour = (): AnyNumber => {
    const other = random.pick(neighbours);
    return isNumber(other) ? other : typeof other === "string" || isArray(other) ? [...other].length : number;
  };
  return random.choose<Json>(
    [4, () => random.pick(SMALL_NUMBERS)],
    [4, () => random.pick(BOUNDARY_NUMBERS) ?? 0],
    [3, () => step(number, random.pick([1, -1] as const))],
    [3, () => step(sizeOfNeighbour(), random.below(3) - 1)],
    [3, () => finite(+number * random.pick([-1, -1, 2, 10, 1000, 0.5, 0.1] as const) || 0)],
    [1, () => (isIntegerLiteral(number) ? numberFrom(`${number}.0`) : finite(Math.round(+number) || 0))],
  );
}

function varyObject(object: JsonObject, context: VaryContext): Json {
  const { random, neighbours } = context;
  const members = membersOf(object);
  const at = random.below(members.length);
  const [name, value] = members[at] ?? ["a", 0];
  const otherName = (): string =>
    random.choose(
      [2, () => editText(name, context)],
      [2, () => random.pick(Object.keys(random.pick(neighbours.filter(isObject)) ?? {})) ?? ""],
      [1, () => random.pick(Object.keys(donorFor(object, context))) ?? ""],
      [1, () => random.pick(WORDS) ?? ""],
    );
  const varied = random.choose<readonly Member[]>(
    [5, () => varyList(members, random, () => membersOf(donorFor(object, context)))],
    [3, () => [...members, ...membersOf(donorFor(object, context))]],
    [1, () => members.toSpliced(at, 1, [otherName(), value])],
    [1, () => [...members, [otherName(), value]]],
  );
  // A suite file cannot hold a name twice.
  return objectFrom([...new Map(varied)]);
}
