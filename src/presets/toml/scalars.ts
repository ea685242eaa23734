const DIGITS = String.raw`\d+(?:_\d+)*`;
const DECIMAL = new RegExp(String.raw`^[+-]?(?:${DIGITS}(?:\.(?:${DIGITS})?)?|\.${DIGITS})(?:e[+-]?${DIGITS})?$`);

const DATE = String.raw`(?<date>\d{4}-\d\d-\d\d)`;
const CLOCK = String.raw`(?:[01]\d|2[0-3]):[0-5]\d`;
const TIME = String.raw`(?<time>${CLOCK}:[0-5]\d)(?:\.(?<fraction>\d+))?`;
const DATE_TIME_PATTERNS = new Map([
  ["datetime", new RegExp(`^${DATE}[Tt ]${TIME}(?:[Zz]|(?<offset>[+-]${CLOCK}))$`)],
  ["datetime-local", new RegExp(`^${DATE}[Tt ]${TIME}$`)],
  ["date-local", new RegExp(`^${DATE}$`)],
  ["time-local", new RegExp(`^${TIME}$`)],
]);

/** A key that is equal for two scalars of one type exactly when toml-test says they are. Undefined if malformed. */
export function scalarKey(type: string, text: string): string | undefined {
  if (type === "bool") return text.toLowerCase();
  if (type === "float") return floatKey(text.toLowerCase());
  const pattern = DATE_TIME_PATTERNS.get(type);
  return pattern ? dateTimeKey(pattern, text) : text;
}

function floatKey(text: string): string | undefined {
  if (/^[+-]?nan$/.test(text)) return "nan";
  if (/^[+-]?inf(?:inity)?$/.test(text)) return text.startsWith("-") ? "-inf" : "inf";
  const double = DECIMAL.test(text) ? Number(text.replaceAll("_", "")) : Number.NaN;
  // A number too large for a double does not count as infinity. Both zeros print as "0".
  return Number.isFinite(double) ? String(double) : undefined;
}

/** The key of a date or a time, exact to the nanosecond. */
function dateTimeKey(pattern: RegExp, text: string): string | undefined {
  const parts = pattern.exec(text)?.groups;
  if (parts === undefined) return undefined;
  const { date = "1970-01-01", time = "00:00:00", fraction = "", offset = "Z" } = parts;
  // Date would take February 30 for a day in March.
  if (!new Date(date).toJSON()?.startsWith(date)) return undefined;
  return `${Date.parse(`${date}T${time}${offset}`)} ${fraction.padEnd(9, "0").slice(0, 9)}`;
}
