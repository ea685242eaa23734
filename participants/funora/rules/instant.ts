import { Refusal } from "./refusal.ts";

const DATE_TIME = /^(\d{4}-\d\d-\d\d)(?:[Tt ](\d\d:\d\d:\d\d)(?:\.(\d+))?(Z|[+-](?:[01]\d|2[0-3]):[0-5]\d)?)?$/;

/** An RFC 3339 date and time in UTC, cut (never rounded) to milliseconds. */
export function canonicalInstant(text: string): string {
  const [, date, time = "00:00:00", fraction = "", zone] = DATE_TIME.exec(text) ?? [];
  const local = `${date}T${time}.${fraction.padEnd(3, "0").slice(0, 3)}`;
  // Date takes 30 February and 24:00 and rolls them over, so a real date is one that reads back the same.
  if (new Date(`${local}Z`).toJSON() !== `${local}Z`) throw new RangeError(`${text} is not an RFC 3339 date and time`);
  if (zone === undefined) throw new Refusal("ValidationError", `${text} has no time zone`);
  const instant = new Date(local + zone);
  const year = instant.getUTCFullYear();
  if (year < 1 || year > 9999) throw new RangeError(`${text} lies outside the years 1 to 9999`);
  return instant.toISOString();
}
