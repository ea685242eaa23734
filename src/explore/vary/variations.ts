import { groupBy } from "../../group-by.ts";
import { isObject, type Json, withValueAt } from "../../json/index.ts";
import { nodesOf } from "../../json/nodes.ts";
import { type Case, type Turn, turnsOf } from "../../judge/case.ts";
import type { Suite } from "../../suite/suite.ts";
import { inputOf, withInput, withTurns } from "../inputs.ts";
import { blocksOf } from "./blocks.ts";
import { InputParts, slotOf } from "./input-parts.ts";
import { shapeKeeper } from "./kept-shape.ts";
import { varyList } from "./list.ts";
import type { Random } from "./random.ts";
import { varyValue } from "./value.ts";

const MAX_EDITS = 6;
/** Each further edit is likely to spoil an input that the first left valid, so most variations have only one. */
const ONE_IN_SEVERAL = 3;
/** A text with more parts than this is mostly cut down before it is edited. */
const FEW_BLOCKS = 3;

/** Returns a function that makes a few random edits to a case, using parts from the other cases of its kind. */
export function variationsFrom(suite: Suite, cases: readonly Case[], random: Random): (base: Case) => Case {
  const pools = new Map<string, InputParts>();
  for (const [kind, ofKind] of groupBy(cases, ({ kind }) => kind)) {
    pools.set(kind, new InputParts(ofKind, inputSchemaOf(suite, kind)));
  }
  const keepsShape = shapeKeeper(suite);
  return (base) => {
    const pool = pools.get(base.kind) as InputParts;
    let turns: readonly Turn[] = turnsOf(base).map((turn) => cutDown(turn, random));
    const edits = random.oneIn(ONE_IN_SEVERAL) ? 2 + random.below(1 + random.below(MAX_EDITS - 1)) : 1;
    for (let done = 0; done < edits; done++) {
      const edited =
        base.turns && random.below(5) < 2 ? withVariedTurns(turns, random, pool) : withVariedPart(turns, random, pool);
      if (keepsShape(base.kind, edited[0] as Turn)) turns = edited;
    }
    return withTurns(base, turns);
  };
}

function cutDown(turn: Turn, random: Random): Turn {
  const input = inputOf(turn);
  const blocks = typeof input === "string" ? blocksOf(input) : [];
  if (blocks.length <= FEW_BLOCKS || random.oneIn(4)) return turn;
  const start = random.below(blocks.length);
  return withInput(turn, blocks.slice(start, start + 1 + random.below(FEW_BLOCKS)).join(""));
}

export const inputSchemaOf = ({ inputSchemas = {} }: Suite, kind: string): Json | undefined =>
  Object.hasOwn(inputSchemas, kind) ? inputSchemas[kind] : undefined;

function withVariedTurns(all: readonly Turn[], random: Random, pool: InputParts): readonly Turn[] {
  const donor = (): Turn[] => {
    const start = random.below(pool.turns.length);
    return pool.turns.slice(start, start + 4);
  };
  const turns = varyList(all.slice(1), random, donor);
  return turns.length > 0 ? [...all.slice(0, 1), ...turns] : all;
}

function withVariedPart(turns: readonly Turn[], random: Random, pool: InputParts): readonly Turn[] {
  const parts = turns.flatMap((turn, at) => {
    const input = inputOf(turn);
    return input === undefined ? [] : nodesOf(input).map((node) => ({ ...node, at, input }));
  });
  // A top-level object usually holds an operation's arguments, and most changes to it make the input invalid.
  const isTopLevelObject = ({ path, value }: (typeof parts)[number]): boolean => path.length === 0 && isObject(value);
  const first = random.pick(
    parts.filter((each) => !pool.isBoilerplate(slotOf(each.at, each.path), each.value) || random.oneIn(16)),
  );
  const part = first === undefined || (isTopLevelObject(first) && random.oneIn(2)) ? random.pick(parts) : first;
  if (part === undefined) return turns;
  const { at, path, input } = part;
  const slot = slotOf(at, path);
  const neighbours = parts.map((each) => each.value);
  // An argument of the wrong type mostly tests the adapter.
  const isArgument = path.length === 1 && isObject(input);
  const mayChangeType = pool.mixed.has(slot) || (isArgument ? random.oneIn(4) : path.length > 0);
  const value = varyValue(part.value, { random, pool, slot, neighbours, mayChangeType });
  return turns.with(at, withInput(turns[at] as Turn, withValueAt(input, path, value)));
}
