import { groupBy } from "../../group-by.ts";
import { withValueAt } from "../../json/edit.ts";
import { childrenOf, type Node, nodesOf } from "../../json/nodes.ts";
import { type AnyNumber, isIntegerLiteral } from "../../json/numbers.ts";
import { printJson } from "../../json/print.ts";
import { isArray, isNumber, isObject, type Json, membersOf, numberFrom, objectFrom, typeOf } from "../../json/value.ts";
import { type Case, type Turn, turnsOf } from "../../judge/case.ts";
import { inputOf, withInput, withTurns } from "../inputs.ts";
import { shorterTexts, simplerTexts, towardsZero, withoutRuns } from "./smaller-text.ts";

/** Yields the cases that are one step smaller or simpler than this one, the largest reductions first. */
export function* smallerCases(testCase: Case): Generator<Case> {
  const turns = turnsOf(testCase);
  // Keep at least one turn: the adapter may support this kind only as a conversation.
  for (const rest of withoutRuns(turns.slice(1))) {
    if (rest.length > 0) yield withTurns(testCase, [testCase, ...rest]);
  }
  for (const steps of [removeParts, unwrapTogether, shortenTogether, simplerValues]) {
    for (const [at, turn] of turns.entries()) {
      const input = inputOf(turn);
      for (const node of nodesOf(input)) {
        for (const value of steps(node)) {
          if (node.path.length === 0 && typeOf(value) !== typeOf(node.value)) continue;
          yield withTurns(testCase, turns.with(at, withInput(turn, withValueAt(input as Json, node.path, value))));
        }
      }
    }
  }
  for (const renamed of simplifyEverywhere(turns)) yield withTurns(testCase, renamed);
}

/** A value with more positive integers than this is taken to hold data, not lengths or indexes. */
const MAX_COUNTS = 3;

const partsWithinTwoLevels = (value: Json): Json[] =>
  childrenOf({ path: [], value }).flatMap((child) => [child.value, ...childrenOf(child).map((each) => each.value)]);

function* removeParts({ value }: Node): Generator<Json> {
  if (typeof value === "string") yield* shorterTexts(value);
  if (isArray(value)) yield* withoutRuns(value);
  if (isObject(value)) for (const rest of withoutRuns(membersOf(value))) yield objectFrom(rest);
  yield* partsWithinTwoLevels(value);
}

/** Unwraps two members together, for when one describes the other, as a schema or a patch does. */
function* unwrapTogether({ path, value }: Node): Generator<Json> {
  if (path.length > 0 || !isObject(value)) return;
  const nested = Object.entries(value).filter(([, member]) => partsWithinTwoLevels(member).length > 0);
  if (nested.length !== 2) return;
  const [first = [], second = []] = nested.map(([name, member]) =>
    partsWithinTwoLevels(member)
      .slice(0, 8)
      .map((part) => [name, part] as const),
  );
  for (const a of first) for (const b of second) yield objectFrom([...new Map([...membersOf(value), a, b])]);
}

/** Shortens a list and lowers a number together, for when the number is a length or an index in the list. */
function* shortenTogether({ value }: Node): Generator<Json> {
  const parts = childrenOf({ path: [], value });
  const counts = parts.filter((part) => Number.isInteger(part.value) && (part.value as number) > 0);
  if (counts.length > MAX_COUNTS) return;
  for (const { path: countPath, value: count } of counts) {
    for (const { path, value: list } of parts) {
      const units = typeof list === "string" ? [...list] : isArray(list) ? list : [];
      for (const rest of withoutRuns(units)) {
        const less = (count as number) - units.length + rest.length;
        const cut = withValueAt(value, path, typeof list === "string" ? rest.join("") : rest) as Json;
        if (less >= 0) yield withValueAt(cut, countPath, less) as Json;
      }
    }
  }
}

const SIMPLEST: readonly Json[] = [0, "", true];

function* simplerValues({ value }: Node): Generator<Json> {
  const rank = SIMPLEST.indexOf(value);
  const simpler = SIMPLEST.slice(0, rank === -1 ? undefined : rank);
  if (typeof value === "string") yield* simplerTexts(value);
  else if (isNumber(value)) yield* simplerNumbers(value);
  else yield* simpler;
  if (!isObject(value)) return;
  const members = membersOf(value);
  for (const [at, [name, member]] of members.entries()) {
    for (const other of simplerNames(name)) {
      if (!Object.hasOwn(value, other)) yield objectFrom(members.with(at, [other, member]));
    }
  }
}

/** A name of word characters is only replaced whole. Any other is shrunk too, as one character may be the cause. */
function simplerNames(name: string): string[] {
  if (name === "a") return [];
  if (/^[\w$]+$/.test(name)) return name === "b" ? ["a"] : ["a", "b"];
  return ["a", ...[...shorterTexts(name)].filter((shorter) => shorter !== ""), ...simplerTexts(name)];
}

function* simplerNumbers(number: AnyNumber): Generator<Json> {
  if (isIntegerLiteral(number) && String(number) !== "-0") {
    for (const whole of towardsZero(BigInt(String(number)))) yield numberFrom(String(whole));
    return;
  }
  yield* [0, 1, -1];
  const double = +number;
  if (!Number.isFinite(double)) return;
  const rounded = [0.5, Math.trunc(double), +double.toPrecision(1), Math.abs(double), double].map((each) => each || 0);
  const text = String(number);
  yield* rounded.filter((each) => String(each).length < text.length || (each === 0.5 && text !== "0.5"));
}

/** Simplifies a repeated name or value everywhere at once, since its occurrences may have to stay equal. */
function* simplifyEverywhere(turns: readonly Turn[]): Generator<Turn[]> {
  const inputs = turns.map(inputOf);
  const atoms = inputs
    .flatMap(nodesOf)
    .flatMap(({ value }): Json[] => (isObject(value) ? Object.keys(value) : isArray(value) ? [] : [value]));
  for (const [text, [atom, repeat]] of groupBy(atoms, printJson)) {
    if (repeat === undefined) continue;
    const others = typeof atom === "string" ? simplerNames(atom) : isNumber(atom) ? simplerNumbers(atom) : [];
    for (const other of others) {
      const replaced = (value: Json): Json => {
        if (isArray(value)) return value.map(replaced);
        if (!isObject(value)) return printJson(value) === text ? other : value;
        return objectFrom([
          ...new Map(membersOf(value).map(([name, item]) => [replaced(name) as string, replaced(item)])),
        ]);
      };
      yield turns.map((turn, at) => (inputs[at] === undefined ? turn : withInput(turn, replaced(inputs[at]))));
    }
  }
}
