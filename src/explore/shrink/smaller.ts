import { groupBy } from "../../group-by.ts";
import { withValueAt } from "../../json/edit.ts";
import { isIntegerLiteral } from "../../json/numbers.ts";
import { printJson } from "../../json/print.ts";
import {
  isArray,
  isNumber,
  isObject,
  type Json,
  type JsonNumber,
  membersOf,
  numberFrom,
  objectFrom,
  typeOf,
} from "../../json/value.ts";
import { type Case, type Turn, turnsOf } from "../../judge/case.ts";
import { inputOf, withInput, withTurns } from "../inputs.ts";
import { childrenOf, type Node, nodesOf } from "../nodes.ts";
import { plainerTexts, shorterTexts, towardsZero, withoutRuns } from "./smaller-text.ts";

/** Cases that are one step smaller or plainer than this one, the boldest steps first. */
export function* smallerCases(testCase: Case): Generator<Case> {
  const turns = turnsOf(testCase);
  // A conversation stays one: its adapter may know no other way to be asked.
  for (const rest of withoutRuns(turns.slice(1))) {
    if (rest.length > 0) yield withTurns(testCase, [testCase, ...rest]);
  }
  for (const steps of [cuts, liftsInStep, cutsInStep, plainerValues]) {
    for (const [at, turn] of turns.entries()) {
      const input = inputOf(turn);
      for (const node of input === undefined ? [] : nodesOf(input)) {
        for (const value of steps(node)) {
          if (node.path.length === 0 && typeOf(value) !== typeOf(node.value)) continue;
          yield withTurns(testCase, turns.with(at, withInput(turn, withValueAt(input as Json, node.path, value))));
        }
      }
    }
  }
  for (const renamed of plainerThroughout(turns)) yield withTurns(testCase, renamed);
}

/** More whole numbers side by side than this are data, and no sizes. */
const MOST_COUNTS = 3;

const nearParts = (value: Json): Json[] =>
  childrenOf({ path: [], value }).flatMap((child) => [child.value, ...childrenOf(child).map((each) => each.value)]);

function* cuts({ value }: Node): Generator<Json> {
  if (typeof value === "string") yield* shorterTexts(value);
  if (isArray(value)) yield* withoutRuns(value);
  if (isObject(value)) for (const rest of withoutRuns(membersOf(value))) yield objectFrom(rest);
  yield* nearParts(value);
}

/** Where one member describes another, as a schema or a patch does, both must lose a level at once. */
function* liftsInStep({ path, value }: Node): Generator<Json> {
  if (path.length > 0 || !isObject(value)) return;
  const nested = Object.entries(value).filter(([, member]) => nearParts(member).length > 0);
  if (nested.length !== 2) return;
  const [first = [], second = []] = nested.map(([name, member]) =>
    nearParts(member)
      .slice(0, 8)
      .map((part) => [name, part] as const),
  );
  for (const a of first) for (const b of second) yield objectFrom([...new Map([...membersOf(value), a, b])]);
}

/** Where one member is a length or an index in another, both must shrink by as much at once. */
function* cutsInStep({ value }: Node): Generator<Json> {
  const parts = childrenOf({ path: [], value });
  const counts = parts.filter((part) => Number.isInteger(part.value) && (part.value as number) > 0);
  if (counts.length > MOST_COUNTS) return;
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

const PLAINEST: readonly Json[] = [0, "", true];

function* plainerValues({ value }: Node): Generator<Json> {
  const rank = PLAINEST.indexOf(value);
  const plainer = PLAINEST.slice(0, rank === -1 ? undefined : rank);
  if (typeof value === "string") yield* plainerTexts(value);
  else if (isNumber(value)) yield* plainerNumbers(value);
  else yield* plainer;
  if (!isObject(value)) return;
  const members = membersOf(value);
  for (const [at, [name, member]] of members.entries()) {
    for (const other of plainerNames(name)) {
      if (!Object.hasOwn(value, other)) yield objectFrom(members.with(at, [other, member]));
    }
  }
}

/** An ordinary name is either needed as it is or not at all. An odd one may have its oddity in one character. */
function plainerNames(name: string): string[] {
  if (name === "a") return [];
  if (/^[\w$]+$/.test(name)) return name === "b" ? ["a"] : ["a", "b"];
  return ["a", ...[...shorterTexts(name)].filter((shorter) => shorter !== ""), ...plainerTexts(name)];
}

function* plainerNumbers(number: number | JsonNumber): Generator<Json> {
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

/** A name or a value that must be the same in several places can only change in all of them at once. */
function* plainerThroughout(turns: readonly Turn[]): Generator<Turn[]> {
  const inputs = turns.map(inputOf);
  const atoms = inputs
    .flatMap((input) => (input === undefined ? [] : nodesOf(input)))
    .flatMap(({ value }): Json[] => (isObject(value) ? Object.keys(value) : isArray(value) ? [] : [value]));
  for (const [text, [atom, twin]] of groupBy(atoms, printJson)) {
    if (twin === undefined) continue;
    const others = typeof atom === "string" ? plainerNames(atom) : isNumber(atom) ? plainerNumbers(atom) : [];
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
