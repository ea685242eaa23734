import { isArray, type Json, type JsonObject } from "../../json/index.ts";
import {
  allChecks,
  type Evaluated,
  type Keyword,
  type KeywordContext,
  keyword,
  type SchemaCheck,
  sizeLimit,
  under,
} from "./keyword.ts";
import { searchFor } from "./string-keywords.ts";

const countMembers = (object: JsonObject): number => Object.keys(object).length;

/** Holds each member that `selects` picks to one subschema. */
function members(
  check: SchemaCheck,
  selects: (name: string, evaluated: Evaluated) => boolean,
): SchemaCheck<JsonObject> {
  return (object, scope, evaluated) => {
    for (const name of Object.keys(object)) {
      if (!selects(name, evaluated)) continue;
      const violation = check(object[name] as Json, scope);
      if (violation) return under(name, violation);
      evaluated?.add(name);
    }
    return undefined;
  };
}

/** The members that other keywords left. Where none is allowed, the object is to blame and not the member. */
function rest(
  kind: "additional" | "unevaluated",
  context: KeywordContext,
  selects: Parameters<typeof members>[1],
): SchemaCheck<JsonObject> {
  const check = members(context.compile(`${kind}Properties`), selects);
  if (context.schema[`${kind}Properties`] !== false) return check;
  const violation = context.violation(`must not have ${kind} properties`);
  return (object, scope, evaluated) => check(object, scope, evaluated) && violation;
}

/** What a member's presence calls for: other members, a subschema, or under `dependencies` either. */
const dependents = (keywordName: string): Keyword =>
  keyword("object", (demands: JsonObject, context) => {
    const listsFirst = Object.entries(demands).sort(([, a], [, b]) => Number(isArray(b)) - Number(isArray(a)));
    return allChecks(
      listsFirst.map(([name, demand]): SchemaCheck => {
        const check = isArray(demand)
          ? companions(name, demand as string[], context)
          : context.compile(keywordName, name);
        return (value, scope, evaluated) =>
          Object.hasOwn(value as JsonObject, name) ? check(value, scope, evaluated) : undefined;
      }),
    );
  });

function companions(name: string, others: readonly string[], context: KeywordContext): SchemaCheck {
  const list = `${others.length === 1 ? "property" : "properties"} ${others.join(", ")}`;
  const violation = context.violation(`must have ${list} when property ${name} is present`);
  return (value) => (others.every((other) => Object.hasOwn(value as JsonObject, other)) ? undefined : violation);
}

export const OBJECT_KEYWORDS: Readonly<Record<string, Keyword>> = {
  maxProperties: sizeLimit("more", "object", countMembers, "properties"),
  minProperties: sizeLimit("fewer", "object", countMembers, "properties"),
  required: keyword("object", (names: string[], context) => (object) => {
    const missing = names.find((name) => !Object.hasOwn(object, name));
    return missing === undefined ? undefined : context.violation(`must have required property '${missing}'`);
  }),
  propertyNames: keyword("object", (_, context) => {
    const [check, violation] = [context.compile("propertyNames"), context.violation("property name must be valid")];
    return (object, scope) => (Object.keys(object).some((name) => check(name, scope)) ? violation : undefined);
  }),
  additionalProperties: keyword("object", (_, context) => {
    const { properties = {}, patternProperties = {} } = context.schema as Record<string, JsonObject>;
    const searches = Object.keys(patternProperties).map(searchFor);
    return rest(
      "additional",
      context,
      (name) => !Object.hasOwn(properties, name) && !searches.some((isFoundIn) => isFoundIn(name)),
    );
  }),
  dependencies: dependents("dependencies"),
  properties: keyword("object", (schemas: JsonObject, context) => {
    const checks = Object.keys(schemas).map((name) => ({ name, check: context.compile("properties", name) }));
    return (object, scope, evaluated) => {
      for (const { name, check } of checks) {
        if (!Object.hasOwn(object, name)) continue;
        const violation = check(object[name] as Json, scope);
        if (violation) return under(name, violation);
        evaluated?.add(name);
      }
      return undefined;
    };
  }),
  patternProperties: keyword("object", (schemas: JsonObject, context) =>
    allChecks(
      Object.keys(schemas).map((pattern) => {
        const selects = searchFor(pattern);
        return members(context.compile("patternProperties", pattern), selects) as SchemaCheck;
      }),
    ),
  ),
  dependentRequired: dependents("dependentRequired"),
  dependentSchemas: dependents("dependentSchemas"),
  unevaluatedProperties: keyword("object", (_, context) =>
    rest("unevaluated", context, (name, evaluated) => !evaluated?.has(name)),
  ),
};
