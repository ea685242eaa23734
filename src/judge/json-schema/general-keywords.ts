import { equalityKey, jsonEqual } from "../../json/compare.ts";
import { type AnyNumber, compareNumbers, isMultiple, isWhole } from "../../json/numbers.ts";
import { isArray, isNumber, type Json, typeOf } from "../../json/value.ts";
import {
  allChecks,
  assertion,
  attempt,
  type Keyword,
  type KeywordContext,
  keyword,
  type SchemaCheck,
} from "./keyword.ts";

const satisfy = (name: string) => (): string => `must satisfy "${name}"`;

const ofNumbers = (name: string, holds: (value: AnyNumber, argument: AnyNumber) => boolean): Keyword =>
  assertion("any", (value, argument: AnyNumber) => !isNumber(value) || holds(value, argument), satisfy(name));

const compileEach = (name: string, schemas: readonly Json[], context: KeywordContext): SchemaCheck[] =>
  schemas.map((_, at) => context.compile(name, at));

const hasType = (value: Json, type: string): boolean =>
  type === "integer" ? isNumber(value) && isWhole(value) : typeOf(value) === type;

/** `then` and `else` are part of `if`. Without one they do nothing, and are compiled only for their mistakes. */
const branch = (name: string): Keyword =>
  keyword("any", (_, { schema, compile }) => {
    if (schema.if === undefined) compile(name);
    return undefined;
  });

/** In the order in which they are tried, which decides the violation that a report stores. */
export const GENERAL_KEYWORDS: Readonly<Record<string, Keyword>> = {
  type: assertion(
    "any",
    (value, types: string | string[]) =>
      typeof types === "string" ? hasType(value, types) : types.some((type) => hasType(value, type)),
    (types) => `must be ${types}`,
  ),
  $dynamicRef: keyword("any", (reference: string, { follow }) => follow(reference, true)),
  $recursiveRef: keyword("any", (reference: string, { follow }) => follow(reference, true)),
  $ref: keyword("any", (reference: string, { follow }) => follow(reference, false)),
  not: keyword("any", (_, context) => {
    const [check, violation] = [context.compile("not"), context.violation('must not match the schema under "not"')];
    return (value, scope) => (check(value, scope) ? undefined : violation);
  }),
  anyOf: keyword("any", (schemas: Json[], context) => {
    const checks = compileEach("anyOf", schemas, context);
    const violation = context.violation("must match a schema in anyOf");
    return (value, scope, evaluated) => {
      let holds = false;
      // Each choice that holds adds to what is evaluated, so where that matters all are tried.
      for (let at = 0; at < checks.length && (evaluated || !holds); at++)
        if (!attempt(checks[at] as SchemaCheck, value, scope, evaluated)) holds = true;
      return holds ? undefined : violation;
    };
  }),
  oneOf: keyword("any", (schemas: Json[], context) => {
    const checks = compileEach("oneOf", schemas, context);
    const violation = context.violation("must match exactly one schema in oneOf");
    return (value, scope, evaluated) => {
      let count = 0;
      for (let at = 0; at < checks.length && count < 2; at++)
        if (!attempt(checks[at] as SchemaCheck, value, scope, evaluated)) count++;
      return count === 1 ? undefined : violation;
    };
  }),
  allOf: keyword("any", (schemas: Json[], context) => allChecks(compileEach("allOf", schemas, context))),
  if: keyword("any", (_, { schema, compile }) => {
    const condition = compile("if");
    const [ifSo, ifNot] = ["then", "else"].map((name) => (schema[name] === undefined ? undefined : compile(name)));
    return (value, scope, evaluated) =>
      (attempt(condition, value, scope, evaluated) ? ifNot : ifSo)?.(value, scope, evaluated);
  }),
  // biome-ignore lint/suspicious/noThenProperty: this is the keyword's name
  then: branch("then"),
  else: branch("else"),
  const: assertion("any", (value, wanted: Json) => jsonEqual(value, wanted), satisfy("const")),
  enum: assertion(
    "any",
    (value, choices: Json[]) => choices.some((choice) => jsonEqual(value, choice)),
    satisfy("enum"),
  ),
  uniqueItems: assertion(
    "any",
    (value, isOn: boolean) =>
      !isOn || !isArray(value) || new Set(value.map((item) => equalityKey(item))).size === value.length,
    satisfy("uniqueItems"),
  ),
  minimum: ofNumbers("minimum", (value, bound) => compareNumbers(value, bound) >= 0),
  maximum: ofNumbers("maximum", (value, bound) => compareNumbers(value, bound) <= 0),
  exclusiveMinimum: ofNumbers("exclusiveMinimum", (value, bound) => compareNumbers(value, bound) > 0),
  exclusiveMaximum: ofNumbers("exclusiveMaximum", (value, bound) => compareNumbers(value, bound) < 0),
  multipleOf: ofNumbers("multipleOf", isMultiple),
};
