import { paddedNumber } from "../../documents/padded.ts";
import {
  isArray,
  isNumber,
  isObject,
  type Json,
  jsonEqual,
  membersOf,
  objectFrom,
  printJson,
  typeOf,
  valueAt,
} from "../../json/index.ts";
import { globMatcher } from "../../text/glob.ts";
import { parseField } from "./binding.ts";
import type { BoundValue } from "./data-file.ts";
import type { Field, Fields } from "./fields.ts";
import type { DataRecord } from "./records.ts";
import type { Condition, Test, Where } from "./rule.ts";
import type { RulePath } from "./rule-path.ts";

export interface Clause {
  readonly field: Field;
  holds(record: DataRecord): boolean;
}

export function clausesOf(where: Where | undefined, fields: Fields, site: RulePath): Clause[] {
  return Object.entries(where ?? {}).map(([key, condition]) => {
    const at = site.below(key);
    const name = parseField(/^\$\{\s*(.*?)\s*\}$/s.exec(key)?.[1] ?? key);
    if (name === undefined) throw at.error(`${JSON.stringify(key)} is not a field, such as test.valid`);
    if (printJson(condition as Json).includes("${"))
      throw at.error("a condition compares with a constant, not a binding");
    const field = fields.use(name, at);
    const test = testOf(condition);
    return { field, holds: (record) => test(field.read(record)) };
  });
}

export const allHold = (clauses: readonly Clause[], record: DataRecord): boolean =>
  clauses.every(({ holds }) => holds(record));

/** YAML's 01 is read as text. Where the field has a number, it is one. */
function withNumbersOf(field: Json | undefined, constant: Json): Json {
  const below = (part: Json, step: string | number): Json => withNumbersOf(valueAt(field, [step]), part);
  if (isArray(constant)) return constant.map(below);
  if (isObject(constant)) return objectFrom(membersOf(constant).map(([name, part]) => [name, below(part, name)]));
  return isNumber(field) ? (paddedNumber(constant) ?? constant) : constant;
}

function testOf(condition: Condition): (value: BoundValue | undefined) => boolean {
  const { present, equals, type, matches, not }: Test = isObject(condition) ? condition : { equals: condition };
  const glob = matches === undefined ? undefined : globMatcher(matches);
  const negated = not === undefined ? undefined : testOf(not);
  return (value) => {
    const json = value instanceof Uint8Array ? undefined : value;
    if (present !== undefined && present !== (value !== undefined)) return false;
    if (equals !== undefined && (json === undefined || !jsonEqual(withNumbersOf(json, equals as Json), json)))
      return false;
    if (type !== undefined && (json === undefined || ![type].flat().includes(typeOf(json)))) return false;
    if (glob !== undefined && (typeof json !== "string" || !glob(json))) return false;
    return negated?.(value) !== true;
  };
}
