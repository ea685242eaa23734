// Checks the arguments of exported functions, whose callers may have no types.

import { InvigilError } from "./errors.ts";
import { suggestion } from "./text/nearest.ts";

export interface Rule {
  /** Completes "must be". */
  readonly wanted: string;
  readonly required?: boolean;
  /** Whether `false` stands for no value, as in `verbose && print`. */
  readonly falseIsAbsent?: boolean;
  /** The value in the form that the code expects, or undefined if it cannot be one. */
  read(value: unknown): unknown;
}

/** A rule for every option, so that a new one cannot be left unchecked. */
export type Rules<Options> = Readonly<Record<keyof Options, Rule>>;

export const rule = (wanted: string, holds: (value: unknown) => boolean): Rule => ({
  wanted,
  read: (value) => (holds(value) ? value : undefined),
});

export const oneOf = (...words: readonly string[]): Rule =>
  rule(words.map((word) => JSON.stringify(word)).join(" or "), (value) => words.includes(value as string));

export const required = (optional: Rule): Rule => ({ ...optional, required: true });

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" &&
  value !== null &&
  !(Symbol.iterator in value || value instanceof Promise || value instanceof URL);

const isText = (value: unknown): boolean => typeof value === "string";
const isTexts = (value: unknown): boolean => Array.isArray(value) && value.every(isText);

export const OBJECT: Rule = rule("an object", isRecord);
export const TEXT: Rule = rule("text", isText);
export const TEXTS: Rule = rule("a list of texts", isTexts);
export const TEXT_OR_TEXTS: Rule = {
  wanted: "text or a list of texts",
  read: (value) => TEXTS.read([value].flat()),
};
export const CALLBACK: Rule = { ...rule("a function", (value) => typeof value === "function"), falseIsAbsent: true };

/** Numbers and switches often come from the environment, and so as text. */
export const NUMBER: Rule = {
  wanted: "a number that is not negative",
  read: (value) => ((typeof value === "number" || isText(value)) && Number(value) >= 0 ? Number(value) : undefined),
};
export const SWITCH: Rule = {
  wanted: "true or false",
  read: (value) => (/^(?:true|false|1|0|)$/.test(String(value)) ? /true|1/.test(String(value)) : undefined),
};

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 60));
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) {
    const items = value.slice(0, 5).map((item) => (Array.isArray(item) ? "[…]" : describe(item)));
    return `[${items.join(", ")}${value.length > 5 ? ", …" : ""}]`;
  }
  if (typeof value !== "object" || value === null) return String(value);
  return isRecord(value) ? "an object" : `a ${value.constructor?.name}`;
}

/** `what` names the value in the error. Null counts as absent. */
export function checked<T>(what: string, value: T, { wanted, required, falseIsAbsent, read }: Rule): T {
  const absent = value === undefined || value === null || (value === false && falseIsAbsent);
  const result = absent ? undefined : read(value);
  if (result !== undefined || (absent && !required)) return result as T;
  const hint = value instanceof Promise ? "An await may be missing." : undefined;
  throw new InvigilError(`${what} must be ${wanted}, not ${describe(value)}`, { hint });
}

/** An unknown option is an error, since the function would otherwise do something that its caller did not ask for. */
export function checkedOptions<Options extends object>(
  owner: string,
  options: Options | undefined,
  rules: Rules<Options>,
): Options {
  const given = (checked(`${owner}: the options`, options, OBJECT) ?? {}) as Record<string, unknown>;
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(rules, name) && given[name] !== undefined);
  if (unknown !== undefined) {
    // In the message, which is all that a test runner or a stopped adapter shows.
    const step = suggestion(unknown, Object.keys(rules)) ?? "Leave it out.";
    throw new InvigilError(`${owner} has no option ${JSON.stringify(unknown)}. ${step}`);
  }
  const result: Record<string, unknown> = {};
  for (const [name, each] of Object.entries<Rule>(rules)) {
    const value = checked(`${owner}: ${name}`, given[name], each);
    if (value !== undefined) result[name] = value;
  }
  return result as Options;
}
