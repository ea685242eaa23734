import { isIntegerLiteral } from "../../json/numbers.ts";
import {
  isArray,
  isNumber,
  isObject,
  type Json,
  type JsonNumber,
  type JsonObject,
  type Member,
  membersOf,
  numberFrom,
  objectFrom,
  typeOf,
} from "../../json/value.ts";
import { BOUNDARY_NUMBERS, EMPTY_VALUES, SMALL_NUMBERS, WORDS } from "./edge-cases.ts";
import type { Stock } from "./input-parts.ts";
import { variedList } from "./list.ts";
import type { Random } from "./random.ts";
import { variedText } from "./text.ts";

export interface Surroundings {
  readonly random: Random;
  readonly stock: Stock;
  readonly slot: string;
  /** Every part of the same case. Bugs often need two parts to be equal, or nearly so. */
  readonly neighbours: readonly Json[];
  /** False for a whole input, whose type an adapter takes for granted. */
  readonly mayChangeType: boolean;
}

/** One change to a value itself, rather than to a part of it. */
export function variedValue(value: Json, around: Surroundings): Json {
  const { random, stock, slot, neighbours, mayChangeType } = around;
  const alike = neighbours.filter((other) => other !== value && typeOf(other) === typeOf(value));
  const isPlain = value === null || typeof value === "boolean";
  return random.choose<Json>(
    [isPlain ? 4 : 20, () => edited(value, around)],
    [mayChangeType ? 4 : 1, () => random.pick(stock.at(slot)) ?? null],
    [alike.length > 0 ? 2 : 0, () => random.pick(alike) ?? null],
    [mayChangeType ? 2 : 0, () => random.pick(EMPTY_VALUES) ?? null],
    [mayChangeType ? 1 : 0, () => random.pick([[value], { a: value }, random.pick(neighbours) ?? null] as const)],
  );
}

function donorFor<Value extends Json>(value: Value, { random, stock, slot }: Surroundings): Value {
  const near = random.oneIn(5) ? undefined : random.pick(stock.at(slot));
  if (near !== undefined && typeOf(near) === typeOf(value)) return near as Value;
  return (random.pick(stock.ofType(typeOf(value))) ?? value) as Value;
}

const editedText = (text: string, around: Surroundings): string =>
  variedText(text, around.random, () => donorFor(text, around));

function edited(value: Json, around: Surroundings): Json {
  if (typeof value === "string") return editedText(value, around);
  if (isNumber(value)) return variedNumber(value, around);
  if (isObject(value)) return variedObject(value, around);
  if (isArray(value)) return variedList(value, around.random, () => donorFor(value, around));
  return value === null ? 0 : !value;
}

function variedNumber(number: number | JsonNumber, { random, neighbours }: Surroundings): Json {
  const finite = (double: number): Json => (Number.isFinite(double) ? double + 0 : 0);
  const step = (from: number | JsonNumber, by: number): Json =>
    isIntegerLiteral(from) ? numberFrom(String(BigInt(String(from)) + BigInt(by))) : finite(+from + by);
  const sizeOfNeighbour = (): number | JsonNumber => {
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

function variedObject(object: JsonObject, around: Surroundings): Json {
  const { random, neighbours } = around;
  const members = membersOf(object);
  const at = random.below(members.length);
  const [name, value] = members[at] ?? ["a", 0];
  const otherName = (): string =>
    random.choose(
      [2, () => editedText(name, around)],
      [2, () => random.pick(Object.keys(random.pick(neighbours.filter(isObject)) ?? {})) ?? ""],
      [1, () => random.pick(Object.keys(donorFor(object, around))) ?? ""],
      [1, () => random.pick(WORDS) ?? ""],
    );
  const varied = random.choose<readonly Member[]>(
    [5, () => variedList(members, random, () => membersOf(donorFor(object, around)))],
    [3, () => [...members, ...membersOf(donorFor(object, around))]],
    [1, () => members.toSpliced(at, 1, [otherName(), value])],
    [1, () => [...members, [otherName(), value]]],
  );
  // A suite file cannot hold a name twice.
  return objectFrom([...new Map(varied)]);
}
