import { groupBy } from "../../group-by.ts";
import { withValueAt } from "../../json/edit.ts";
import { isObject, type Json } from "../../json/value.ts";
import { type Case, type Turn, turnsOf } from "../../judge/case.ts";
import type { Suite } from "../../suite/suite.ts";
import { inputOf, withInput, withTurns } from "../inputs.ts";
import { nodesOf } from "../nodes.ts";
import { Stock, slotOf } from "./input-parts.ts";
import { variedList } from "./list.ts";
import type { Random } from "./random.ts";
import { variedValue } from "./value.ts";

const MOST_EDITS = 6;

/** Makes a case that is a few edits away from another, with parts from all these cases of its kind. */
export function variationsFrom(suite: Suite, cases: readonly Case[], random: Random): (base: Case) => Case {
  const stocks = new Map(
    Array.from(
      groupBy(cases, ({ kind }) => kind),
      ([kind, own]) => [kind, new Stock(own, inputSchemaOf(suite, kind))],
    ),
  );
  return (base) => {
    const stock = stocks.get(base.kind) as Stock;
    let turns = turnsOf(base);
    for (let edits = 0; edits === 0 || (edits < MOST_EDITS && random.oneIn(2)); edits++) {
      turns =
        base.turns && random.below(5) < 2
          ? withVariedTurns(turns, random, stock)
          : withVariedPart(turns, random, stock);
    }
    return withTurns(base, turns);
  };
}

export const inputSchemaOf = ({ inputSchemas = {} }: Suite, kind: string): Json | undefined =>
  Object.hasOwn(inputSchemas, kind) ? inputSchemas[kind] : undefined;

function withVariedTurns(all: readonly Turn[], random: Random, stock: Stock): readonly Turn[] {
  const donor = (): Turn[] => {
    const start = random.below(stock.turns.length);
    return stock.turns.slice(start, start + 4);
  };
  const turns = variedList(all.slice(1), random, donor);
  return turns.length > 0 ? [...all.slice(0, 1), ...turns] : all;
}

function withVariedPart(turns: readonly Turn[], random: Random, stock: Stock): readonly Turn[] {
  const parts = turns.flatMap((turn, at) => {
    const input = inputOf(turn);
    return input === undefined ? [] : nodesOf(input).map((node) => ({ ...node, at, input }));
  });
  // The members of a whole input are mostly an operation's arguments, which few changes leave in working order.
  const isFrame = ({ path, value }: (typeof parts)[number]): boolean => path.length === 0 && isObject(value);
  const first = random.pick(
    parts.filter((each) => !stock.isBoilerplate(slotOf(each.at, each.path), each.value) || random.oneIn(16)),
  );
  const part = first === undefined || (isFrame(first) && random.oneIn(2)) ? random.pick(parts) : first;
  if (part === undefined) return turns;
  const { at, path, input } = part;
  const slot = slotOf(at, path);
  const value = variedValue(part.value, {
    random,
    stock,
    slot,
    neighbours: parts.map((each) => each.value),
    mayChangeType: path.length > 0 || stock.isMixed(slot),
  });
  return turns.with(at, withInput(turns[at] as Turn, withValueAt(input, path, value)));
}
