import * as z from "zod/mini";
import { InvigilError } from "../errors.ts";
import type { Json, Path } from "../json/index.ts";
import { isArray, isNumber, isObject, JsonNumber, memberOf, printJson, typeOf, valueAt } from "../json/index.ts";
import { secretsOf } from "../secrets/secrets.ts";
import { suggestion } from "../text/nearest.ts";
import type { Document, StandardSchema } from "./document.ts";
import { paddedNumber } from "./padded.ts";

type Issue = z.core.$ZodIssue;

/** An object with these keys and no others. */
export function closed<Shape extends z.core.$ZodLooseShape>(shape: Shape): z.ZodMiniObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys" ? suggestion(issue.keys[0] as string, Object.keys(shape)) : undefined,
  });
}

/** Adds the description that an editor shows for a schema. */
export const about = <Schema extends z.ZodMiniType>(schema: Schema, description: string): Schema =>
  schema.check(z.describe(description));

export function optional<Schema extends z.ZodMiniType>(schema: Schema, description: string): z.ZodMiniOptional<Schema> {
  return about(z.optional(schema), description);
}

export const word: z.ZodMiniString<string> = z.string().check(z.minLength(1));

/** An error at a path in a document, naming the entry (the nearest object with an `id`) that holds it. */
export function errorAt(document: Document, path: Path, message: string, hint?: string): InvigilError {
  for (const length of [2, 0]) {
    if (length > path.length) continue;
    const entry = valueAt(document.value, path.slice(0, length));
    const id = isObject(entry) ? memberOf(entry, "id") : undefined;
    const noun = path[0] === "gaps" ? "gap" : path[0] === "requirements" ? "requirement" : "case";
    if (typeof id === "string" && id !== "" && path[0] !== "import") {
      return new InvigilError(`${message} in ${noun} ${JSON.stringify(id)}`, { place: document.at(path), hint });
    }
  }
  return new InvigilError(message, { place: document.at(path), hint });
}

/** Checks the `format` line first, since the rest means nothing under another one. */
export function checkFormat(document: Document, format: string): void {
  const found = isObject(document.value) ? memberOf(document.value, "format") : undefined;
  if (found === format) return;
  const place = document.at(["format"]);
  if (found === undefined) {
    const keys = isObject(document.value) ? Object.keys(document.value) : [];
    const typo = keys.find((key) => key.trim().toLowerCase() === "format");
    if (typo) throw errorAt(document, [typo], `unknown key ${JSON.stringify(typo)}`, 'Did you mean "format"?');
    const message = document.value === null ? "is empty" : 'has no "format"';
    throw new InvigilError(message, { place, hint: `It should start with "format: ${format}".` });
  }
  const newer = String(found).startsWith(format.replace(/\d+$/, ""));
  throw new InvigilError(`has the format ${printJson(found)}, where "${format}" is needed`, {
    place,
    hint: newer ? "It may need a newer Invigil." : undefined,
  });
}

/**
 * The part of a document at `base`, once it fits a schema. The document's own data is returned, as a copy would lose
 * `__proto__` and the order of members. A number where text is wanted (`id: 1.10`) becomes the text that was typed.
 */
export function checked<Schema extends z.ZodMiniType>(
  document: Document,
  schema: Schema,
  base: Path = [],
): z.infer<Schema> {
  const value = valueAt(document.value, base);
  for (;;) {
    const { error } = z.safeParse(schema, value);
    if (!error) return value as z.infer<Schema>;
    const isCoerced = (issue: Issue): boolean => coerceNumber(document, issue);
    const first = mainIssue(error.issues.flatMap((issue) => narrowUnion(issue, base, isCoerced)));
    if (first) throw toError(document, first);
  }
}

/** Like `checked`, for third-party formats: it takes any library's schema, and coerces nothing. */
export function checkedAsIs<Output>(document: Document, schema: StandardSchema<Output>, base: Path = []): Output {
  const value = valueAt(document.value, base);
  const outcome = schema["~standard"].validate(value) as { issues?: Issue[] };
  if (outcome instanceof Promise) throw new TypeError("a schema for a document cannot be asynchronous");
  if (outcome.issues === undefined) return value as Output;
  const issues = outcome.issues.flatMap((issue) => {
    const path = (issue.path ?? []).map((step: PropertyKey | { key: PropertyKey }) =>
      typeof step === "object" ? step.key : step,
    );
    return narrowUnion({ ...issue, path }, base);
  });
  throw toError(document, mainIssue(issues) as Issue);
}

/** A misspelt key also leaves a required one missing, so the unknown key is reported first. */
const mainIssue = (issues: readonly Issue[]): Issue | undefined =>
  issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];

const rejectsType = (issues: readonly Issue[]): boolean =>
  issues.every(({ code, path }) => path.length === 0 && (code === "invalid_type" || code === "invalid_value"));

/** For a union, keeps the issues of the branch that the writer evidently meant. Drops those that `mend` resolves. */
function narrowUnion(issue: Issue, base: readonly PropertyKey[], mend?: (issue: Issue) => boolean): Issue[] {
  const path = [...base, ...issue.path];
  const meant = issue.code === "invalid_union" ? issue.errors.find((branch) => !rejectsType(branch)) : undefined;
  const whole = { ...issue, path };
  if (meant === undefined) return mend?.(whole) ? [] : [whole];
  // 05 fits the type of a branch for text, and yet is meant for the one for numbers.
  if (meant.every(({ code }) => code === "invalid_format") && mend?.(whole)) return [];
  return meant.flatMap((inner) => narrowUnion(inner, path, mend));
}

function expectedTypes(issue: Issue): string[] {
  if (issue.code === "invalid_union") {
    // A discriminated union tries no branch when the discriminator is unknown, and lists those that it knows.
    const known = "options" in issue ? issue.options : undefined;
    return known?.map((value) => JSON.stringify(value)) ?? issue.errors.flat().flatMap(expectedTypes);
  }
  if (issue.code === "invalid_value") return issue.values.map((value) => JSON.stringify(value));
  return issue.code === "invalid_type" ? [issue.expected] : [];
}

function coerceNumber(document: Document, issue: Issue): boolean {
  const path = issue.path as Path;
  const value = valueAt(document.value, path);
  const isPadded = paddedNumber(value) !== undefined;
  if (!(isNumber(value) || isPadded) || path.length === 0) return false;
  const parent = valueAt(document.value, path.slice(0, -1)) as Record<string | number, Json>;
  const key = path.at(-1) as string | number;
  const types = expectedTypes(issue);
  if (types.includes("number") && (isPadded || value instanceof JsonNumber) && Number.isFinite(Number(value)))
    parent[key] = Number(value);
  else if (types.includes("string") && !isPadded) parent[key] = document.spelling?.(path) ?? String(value);
  else return false;
  return true;
}

const TYPE_NAMES: Readonly<Record<string, string>> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a map",
  record: "a map",
  null: "empty",
};

function toError(document: Document, issue: Issue): InvigilError {
  const path = issue.path as Path;
  const value = valueAt(document.value, path);
  const key = path.findLast((step) => typeof step === "string");
  // As in `env: TOKEN=…`, a mistake may hold a secret that is known from nowhere else.
  const shown = (part: Json): string =>
    secretsOf([{ command: typeof part === "string" ? [part] : [] }]).text(printJson(part));
  const name = key === undefined ? "the entry" : `${path.at(-1) === key ? "" : "an item of "}${shown(key)}`;
  const refuse = (message: string, hint?: string): InvigilError => errorAt(document, path, message, hint);

  if (value === undefined) return refuse(`${name} is missing`);
  if (issue.code === "unrecognized_keys") {
    if (isNumber(value)) return refuse(`${name} is a number, but must be a map`);
    const unknown = issue.keys[0] as string;
    const hint =
      valueAt(value, [unknown]) === null && !issue.message.startsWith("Did you")
        ? "Inside { }, text with a comma needs quotes, and a colon needs a space after it."
        : unknown === "<<"
          ? "YAML 1.2 has no merge keys. Use an alias for a whole value."
          : /^(?:Did you|Known here)/.exec(issue.message)?.input;
    return errorAt(document, [...path, unknown], `unknown key ${shown(unknown)}`, hint);
  }
  if (issue.code === "too_small") {
    return refuse(isNumber(value) ? `${name} must be at least ${issue.minimum}` : `${name} is empty`);
  }
  if (issue.code === "too_big") return refuse(`${name} must be at most ${issue.maximum}`);
  const types = expectedTypes(issue);
  if (issue.code === "not_multiple_of") return refuse(`${name} must be a whole number`);
  if (types.length === 0) return refuse(`${name} ${issue.message}`);
  const found = isArray(value) || isObject(value) || value === null ? TYPE_NAMES[typeOf(value)] : shown(value);
  const scalar = typeof value === "string" || typeof value === "boolean" || isNumber(value);
  return refuse(
    `${name} is ${found?.slice(0, 60)}, but must be ${types.map((type) => TYPE_NAMES[type] ?? type).join(" or ")}`,
    key === "expect" && types.includes("object")
      ? `For a value, write expect: { value: ${shown(value).slice(0, 60)} }.`
      : scalar && types.includes("array")
        ? `A list of one is written [${shown(value).slice(0, 60)}].`
        : undefined,
  );
}
