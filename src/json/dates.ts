// The dates in the results of captured calls. Python has days, times without a zone and times with one, and they all
// differ. JavaScript has only Date, which stands for any of them in UTC.
import { isObject, type Json } from "./value.ts";

export const DATE_TAG = "invigil.date";
const IN_UTC = /^(\d{4}-\d\d-\d\d)(?:T(\d\d:\d\d:\d\d)(?:\.(\d{1,6}))?(?:Z|\+00:00)?)?$/;

function dateIn(value: Json): string {
  const text = isObject(value) && value[DATE_TAG];
  return typeof text === "string" && Object.keys(value as object).length === 1 ? text : "";
}

/** `toISOString` writes three digits of a fraction, and Python writes six or none. */
export const isJavaScriptDate = (value: Json): boolean => /\.\d{3}Z$/.test(dateIn(value));

/** A text that is the same for the tags that one Date may stand for. Undefined for any other value. */
export function momentOf(value: Json): string | undefined {
  const [, day, time = "00:00:00", fraction = ""] = IN_UTC.exec(dateIn(value)) ?? [];
  return day && `${day}T${time}.${fraction.padEnd(6, "0")}`;
}

/** Whether one of two values is a Date that may stand for the other. */
export const areOneDate = (a: Json, b: Json): boolean =>
  [a, b].some(isJavaScriptDate) && momentOf(a) !== undefined && momentOf(a) === momentOf(b);
