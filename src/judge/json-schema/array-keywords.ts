import { isArray, type Json } from "../../json/index.ts";
import { type Keyword, type KeywordContext, keyword, type SchemaCheck, sizeLimit, under } from "./keyword.ts";

type Items = readonly Json[];

function tuple(name: string, schemas: Items, context: KeywordContext): SchemaCheck<Items> {
  const checks = schemas.map((_, at) => context.compile(name, at));
  return (items, scope, evaluated) => {
    for (let at = 0; at < checks.length && at < items.length; at++) {
      const violation = (checks[at] as SchemaCheck)(items[at] as Json, scope);
      if (violation) return under(at, violation);
      evaluated?.add(at);
    }
    return undefined;
  };
}

/** The items after those of a tuple, if there is one. `unevaluatedItems` also passes over all that are evaluated. */
function rest(name: string, prefix: Json | undefined, context: KeywordContext): SchemaCheck<Items> {
  const check = context.compile(name);
  const isLast = name === "unevaluatedItems";
  const isClosed = context.schema[name] === false && (isLast || isArray(prefix));
  return (items, scope, evaluated) => {
    for (let at = isArray(prefix) ? prefix.length : 0; at < items.length; at++) {
      if (isLast && evaluated?.has(at)) continue;
      if (isClosed) return context.violation(`must not have more than ${at} items`);
      const violation = check(items[at] as Json, scope);
      if (violation) return under(at, violation);
      evaluated?.add(at);
    }
    return undefined;
  };
}

const partOfContains = keyword("array", () => undefined);

export const ARRAY_KEYWORDS: Readonly<Record<string, Keyword>> = {
  maxItems: sizeLimit("more", "array", (items) => items.length, "items"),
  minItems: sizeLimit("fewer", "array", (items) => items.length, "items"),
  additionalItems: keyword("array", (_, context) => {
    const check = rest("additionalItems", context.schema.items, context);
    return isArray(context.schema.items) ? check : undefined;
  }),
  prefixItems: keyword("array", (schemas: Items, context) => tuple("prefixItems", schemas, context)),
  items: keyword("array", (argument: Json, context) =>
    isArray(argument) ? tuple("items", argument, context) : rest("items", context.schema.prefixItems, context),
  ),
  contains: keyword("array", (_, context) => {
    const { minContains = 1, maxContains } = context.schema;
    const [check, least, most] = [context.compile("contains"), Number(minContains), Number(maxContains ?? Infinity)];
    const upTo = maxContains === undefined ? "" : ` and no more than ${most}`;
    const violation = context.violation(`must contain at least ${least}${upTo} valid item(s)`);
    // Before 2020-12, an item that it matches still counts as unevaluated.
    const evaluates = context.dialect === "2020-12";
    return (items, scope, evaluated) => {
      let count = 0;
      for (let at = 0; at < items.length; at++) {
        if (check(items[at] as Json, scope)) continue;
        count++;
        if (evaluates) evaluated?.add(at);
      }
      return count >= least && count <= most ? undefined : violation;
    };
  }),
  maxContains: partOfContains,
  minContains: partOfContains,
  unevaluatedItems: keyword("array", (_, context) => rest("unevaluatedItems", undefined, context)),
};
