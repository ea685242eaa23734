const DIGITS = String.raw`\d+(?:_\d+)*`;
const DECIMAL = new RegExp(String.raw`^[+-]?(?:${DIGITS}(?:\.(?:${DIGITS})?)?|\.${DIGITS})(?:e[+-]?${DIGITS})?$`);

const DATE = String.raw`(?<date>\d{4}-\d\d-\d\d)`;
const CLOCK = String.raw`(?:[01]\d|2[0-3]):[0-5]\d`;
const TIME = String.raw`(?<time>${CLOCK}:[0-5]\d)(?:\.(?<fraction>\d+))?`;
const MOMENTS = new Map([
  ["datetime", new RegExp(`^${DATE}[Tt ]${TIME}(?:[Zz]|(?<offset>[+-]${CLOCK}))$`)],
  ["datetime-local", new RegExp(`^${DATE}[Tt ]${TIME}$`)],
  ["date-local", new RegExp(`^${DATE}$`)],
  ["time-local", new RegExp(`^${TIME}$`)],
]);

/** A text that two scalars of one type share exactly when toml-test calls them equal. Undefined if it is malformed. */
export function meaningOf(type: string, text: string): string | undefined {
  if (type === "bool") return text.toLowerCase();
  if (type === "float") return floatOf(text.toLowerCase());
  const layout = MOMENTS.get(type);
  return layout ? momentOf(layout, text) : text;
}

function floatOf(text: string): string | undefined {
  if (/^[+-]?nan$/.test(text)) return "nan";
  if (/^[+-]?inf(?:inity)?$/.test(text)) return text.startsWith("-") ? "-inf" : "inf";
  const double = DECIMAL.test(text) ? Number(text.replaceAll("_", "")) : Number.NaN;
  // A number too large for a double is no spelling of infinity. Both zeros print as "0".
  return Number.isFinite(double) ? String(double) : undefined;
}

/** To the nanosecond. */
function momentOf(layout: RegExp, text: string): string | undefined {
  const parts = layout.exec(text)?.groups;
  if (parts === undefined) return undefined;
  const { date = "1970-01-01", time = "00:00:00", fraction = "", offset = "Z" } = parts;
  // Date would take February 30 for a day in March.
  if (!new Date(date).toJSON()?.startsWith(date)) return undefined;
  return `${Date.parse(`${date}T${time}${offset}`)} ${fraction.padEnd(9, "0").slice(0, 9)}`;
}
