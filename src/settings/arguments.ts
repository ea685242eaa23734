// Checks the arguments of exported functions, whose callers may have no types. A schema's message completes "must be".
// It does not import Zod, since each start of a subject that calls `serve()` would pay for that.
import { InvigilError } from "../errors.ts";
import { suggestion } from "../text/nearest.ts";

interface Issue {
  readonly path: readonly PropertyKey[];
  readonly message: string;
  readonly input?: unknown;
}

/** The part of a Zod schema that the checks use. */
export interface ArgumentSchema {
  safeParse(value: unknown, how: { reportInput: true }): { readonly error?: { readonly issues: readonly Issue[] } };
}

/** The schema of each option, by its name. */
export type OptionsShape<Schema = ArgumentSchema> = Readonly<Record<string, Schema>>;

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !(Symbol.iterator in value || value instanceof Promise);

/** A schema that needs no Zod. */
export const holding = (test: (value: unknown) => boolean, message: string): ArgumentSchema => ({
  safeParse: (input) => (test(input) ? {} : { error: { issues: [{ path: [], message, input }] } }),
});

const OPTIONS = holding(isRecord, "an object");

function describe(value: unknown): string {
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) {
    // A longer value, such as a command, may hold a secret.
    if (value !== undefined && String(value).length >= 8) return `the ${typeof value} that it was given`;
    return typeof value === "string" ? JSON.stringify(value) : String(value);
  }
  return Array.isArray(value) ? "a list" : isRecord(value) ? "an object" : `a ${value.constructor?.name}`;
}

/** `what` names the value in the error. */
export function checkedArgument<T>(what: string, value: T, schema: ArgumentSchema): T {
  const [issue] = schema.safeParse(value, { reportInput: true }).error?.issues ?? [];
  if (issue === undefined) return value;
  const part = issue.path.map((step) => `[${JSON.stringify(step)}]`).join("");
  const hint = value instanceof Promise ? "An await may be missing." : undefined;
  throw new InvigilError(`${what}${part} must be ${issue.message}, not ${describe(issue.input)}`, { hint });
}

/**
 * Every option may be left out, or be null, unless it is `required`. An unknown one is an error, since the function would
 * otherwise do something that its caller did not ask for.
 */
export function checkedOptions<Options extends object>(
  owner: string,
  options: Options | undefined,
  shape: OptionsShape,
  ...required: readonly (keyof Options)[]
): Options {
  const given = checkedArgument(`${owner}: the options`, options ?? {}, OPTIONS) as Record<string, unknown>;
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(shape, name) && given[name] !== undefined);
  if (unknown !== undefined) {
    // In the message, which is all that a test runner or a stopped adapter shows.
    const step = suggestion(unknown, Object.keys(shape)) ?? "Leave it out.";
    throw new InvigilError(`${owner} has no option ${JSON.stringify(unknown)}. ${step}`);
  }
  const present = Object.entries(shape).filter(([name]) => given[name] != null || required.includes(name as never));
  return Object.fromEntries(
    present.map(([name, schema]) => [name, checkedArgument(`${owner}: ${name}`, given[name], schema)]),
  ) as Options;
}
