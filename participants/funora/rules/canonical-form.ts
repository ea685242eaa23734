import { isIntegerLiteral } from "../../../src/json/numbers.ts";
import { byCodePoint, quote } from "../../../src/json/print.ts";
import { isArray, isNumber, isObject, type Json } from "../../../src/json/value.ts";
import { Refusal } from "./refusal.ts";
import { normalised } from "./text.ts";

/** A value's one spelling, in version 3 of Funora's canonical form. */
export function canonicalForm(value: Json): string {
  if (typeof value === "string") return quote(normalised(value));
  if (isArray(value)) return `[${value.map(canonicalForm).join(",")}]`;
  if (isObject(value)) {
    const members = Object.entries(value)
      .map(([key, item]) => ({ key: normalised(key), item }))
      .sort((a, b) => byCodePoint(a.key, b.key));
    const twin = members.find(({ key }, at) => key === members[at - 1]?.key);
    if (twin) throw new Refusal("ValidationError", `two keys are both ${quote(twin.key)} in NFC`);
    return `{${members.map(({ key, item }) => `${quote(key)}:${canonicalForm(item)}`).join(",")}}`;
  }
  if (isNumber(value) && !isIntegerLiteral(value)) {
    throw new Refusal("ValidationError", `${value} is not written as an integer`);
  }
  const text = String(value);
  return text === "-0" ? "0" : text;
}
