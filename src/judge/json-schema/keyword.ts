import type { Json, JsonNumber, JsonObject, Path } from "../../json/index.ts";
import type { SchemaDialect } from "./dialects.ts";
import type { Resource } from "./resources.ts";

/** The first thing that is wrong with a value. Reports store the wording, so changing it changes their digests. */
export interface Violation {
  readonly path: Path;
  /** Completes "The value …". */
  readonly message: string;
  readonly schemaPath: string;
}

/** The resources that validation has entered, outermost first. */
export type DynamicScope = readonly Resource[];

/** A value's member names or item indexes that keywords have covered. Kept only where an `unevaluated*` needs them. */
export type Evaluated = Set<string | number> | undefined;

/** Undefined if the value is valid. If it is not, `evaluated` is of no further use. */
export type SchemaCheck<Value = Json> = (
  value: Value,
  scope: DynamicScope,
  evaluated?: Evaluated,
) => Violation | undefined;

/** What a keyword is compiled with. */
export interface KeywordContext {
  /** The schema that holds the keyword. */
  readonly schema: JsonObject;
  readonly dialect: SchemaDialect;
  /** The subschema at this path from `schema`. */
  compile(...path: Path): SchemaCheck;
  /** The target of a reference. A dynamic one may be overridden from the scope. */
  follow(reference: string, isDynamic: boolean): SchemaCheck;
  violation(message: string): Violation;
}

interface Values {
  readonly any: Json;
  readonly string: string;
  readonly array: readonly Json[];
  readonly object: JsonObject;
}

export interface Keyword {
  /** Values of other types pass. */
  readonly appliesTo: keyof Values;
  /** The argument has satisfied the metaschema. */
  compile(argument: Json, context: KeywordContext): SchemaCheck | undefined;
}

export const keyword = <Type extends keyof Values, Argument>(
  appliesTo: Type,
  compile: (argument: Argument, context: KeywordContext) => SchemaCheck<Values[Type]> | undefined,
): Keyword => ({ appliesTo, compile: compile as Keyword["compile"] });

/** A keyword that has no subschema. */
export const assertion = <Type extends keyof Values, Argument>(
  appliesTo: Type,
  holds: (value: Values[Type], argument: Argument) => boolean,
  message: (argument: Argument) => string,
): Keyword =>
  keyword(appliesTo, (argument: Argument, context) => {
    const violation = context.violation(message(argument));
    return (value) => (holds(value, argument) ? undefined : violation);
  });

/** A keyword whose argument a size must not be more than, or fewer than. */
export const sizeLimit = <Type extends keyof Values>(
  side: "more" | "fewer",
  type: Type,
  sizeOf: (value: Values[Type]) => number,
  unit: string,
): Keyword =>
  assertion(
    type,
    (value, limit: number | JsonNumber) => (side === "more" ? sizeOf(value) <= +limit : sizeOf(value) >= +limit),
    (limit) => `must not have ${side} than ${+limit} ${unit}`,
  );

/** A member's or an item's violation, as its parent's. */
export const under = (step: string | number, violation: Violation): Violation => ({
  ...violation,
  path: [step, ...violation.path],
});

/** For a subschema that may fail while its parent holds: only if it holds does what it evaluated count. */
export function attempt(
  check: SchemaCheck,
  value: Json,
  scope: DynamicScope,
  evaluated: Evaluated,
): Violation | undefined {
  const own: Evaluated = evaluated && new Set();
  const violation = check(value, scope, own);
  if (violation === undefined) for (const step of own ?? []) evaluated?.add(step);
  return violation;
}

export function allChecks(checks: readonly SchemaCheck[]): SchemaCheck {
  if (checks.length === 1) return checks[0] as SchemaCheck;
  return (value, scope, evaluated) => {
    for (let at = 0; at < checks.length; at++) {
      const violation = (checks[at] as SchemaCheck)(value, scope, evaluated);
      if (violation) return violation;
    }
    return undefined;
  };
}
