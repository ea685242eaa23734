import { isArray, isNumber, isObject, type Json } from "../../json/value.ts";
import { ANNOTATIONS } from "../../judge/json-schema/dialects.ts";

const ONE = [
  ...["items", "additionalItems", "unevaluatedItems", "then", "else"],
  ...["additionalProperties", "unevaluatedProperties", "propertyNames"],
];
const SEVERAL = [
  ...["allOf", "prefixItems", "properties", "patternProperties"],
  ...["dependencies", "dependentRequired", "dependentSchemas"],
];
const TYPES = ["null", "boolean", "number", "string", "array", "object"];

/** True only where it is certain that every value satisfies the JSON Schema. */
export function isEmptySchema(schema: Json): boolean {
  if (!isObject(schema)) return schema === true;
  return Object.entries(schema).every(([keyword, argument]) => rejectsNothing(keyword, argument));
}

/** A subschema, or a list of subschemas or of required names. */
const asksNothing = (part: Json): boolean => (isArray(part) ? part.every(isEmptySchema) : isEmptySchema(part));

function rejectsNothing(keyword: string, argument: Json): boolean {
  if (ANNOTATIONS.has(keyword) || keyword === "if") return true;
  if (ONE.includes(keyword) || keyword === "required") return asksNothing(argument);
  if (SEVERAL.includes(keyword)) return Object.values(argument as object).every(asksNothing);
  if (["minLength", "minItems", "minProperties"].includes(keyword)) return isNumber(argument) && +argument === 0;
  if (keyword === "anyOf") return isArray(argument) && argument.some(isEmptySchema);
  if (keyword === "type") return isArray(argument) && TYPES.every((type) => argument.includes(type));
  return (keyword === "uniqueItems" || keyword === "not") && argument === false;
}
