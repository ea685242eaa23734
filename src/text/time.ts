const RFC_3339 =
  /^(\d{4}-\d\d-\d\d)[Tt ]((?:[01]\d|2[0-3]):[0-5]\d):([0-5]\d|60)(?:\.\d+)?(?:[Zz]|([+-](?:[01]\d|2[0-3]):[0-5]\d))$/;

/** Whether a text is an RFC 3339 date and time. */
export function isTime(text: string): boolean {
  const [, day, minute, second, offset = "Z"] = RFC_3339.exec(text) ?? [];
  if (day === undefined || !new Date(day).toJSON()?.startsWith(day)) return false;
  if (second !== "60") return true;
  // A leap second can only end a month, in UTC.
  const next = new Date(Date.parse(`${day}T${minute}:00${offset}`) + 60_000);
  return next.toISOString().endsWith("-01T00:00:00.000Z");
}
