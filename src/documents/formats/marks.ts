import { isIntegerLiteral, isNumber, isObject, type Json } from "../../json/index.ts";

/** A member's name that tells the key `1` from the key `"1"`, by YAML's tags. Text that looks like a tag gets one too. */
export function markedKey(key: Json, spelling: string): string {
  if (typeof key === "string") return key.startsWith("!!") ? `!!str ${key}` : key;
  if (isNumber(key)) return `!!${isIntegerLiteral(key) ? "int" : "float"} ${spelling}`;
  if (isObject(key)) return `${Object.keys(key)[0]} ${spelling}`;
  return key === null ? "!!null" : `!!bool ${key}`;
}
