import { originOf } from "../text/system-error.ts";
import type { HandlerOptions } from "./handler.ts";

type Recognizer = ((error: unknown) => unknown) & (new () => unknown);

/** The errors that JavaScript throws for a bug. Listing `Error` in `refuses` must not turn these into refusals. */
const isBug = (error: unknown): boolean =>
  error instanceof TypeError ||
  error instanceof ReferenceError ||
  error instanceof RangeError ||
  (error instanceof AggregateError && Array.isArray(error.errors) && error.errors.some(isBug));

/** The classes that the runtime throws too. */
const BROAD: readonly unknown[] = [Object, Error, AggregateError, RangeError, SyntaxError, TypeError];

/** Whether the operating system or a loader raised the error, or one that it wraps. */
function isSystemError(error: unknown, seen = new Set<unknown>()): boolean {
  if (typeof error !== "object" || error === null || seen.has(error)) return false;
  seen.add(error);
  const { syscall, code, message, stack, cause, errors } = error as NodeJS.ErrnoException & Partial<AggregateError>;
  // The message may quote the input, so it is read only where the runtime gives no other sign.
  const frames = String(stack).replace(String(message), "");
  const text = process.versions.deno ? `${message}\n${frames}` : frames;
  return (
    typeof syscall === "string" ||
    originOf(`${typeof code === "string" ? code : ""} ${text}`) !== undefined ||
    [cause, ...(Array.isArray(errors) ? errors : [])].some((inner) => isSystemError(inner, seen))
  );
}

const isClass = (type: Recognizer): boolean =>
  typeof type !== "function" ||
  type.prototype instanceof Error ||
  // Only a class, or a constructor that is built in, has a prototype that cannot be replaced.
  Object.getOwnPropertyDescriptor(type, "prototype")?.writable === false;

function fits(error: unknown, type: Recognizer, inList: boolean): unknown {
  // An arrow, an async function and a method have no prototype, and so no instances.
  const hasInstances = typeof type !== "function" || type.prototype !== undefined;
  if (hasInstances && error instanceof type)
    return (
      !(isBug(error) && [Error, Object].includes(type as never)) && !(BROAD.includes(type) && isSystemError(error))
    );
  if (isClass(type) || (inList && hasInstances)) return false;
  const verdict = type(error);
  // An old-style constructor that is called without `new` may answer with an instance.
  return hasInstances && verdict instanceof type ? false : verdict;
}

/** Whether `refuses` names this error. It is a promise only if a test gives one, and throws if a test does. */
export function isRefusal(error: unknown, refuses: HandlerOptions["refuses"]): boolean | Promise<boolean> {
  const verdicts = [refuses ?? []].flat().map((type) => fits(error, type as Recognizer, Array.isArray(refuses)));
  return verdicts.some(isThenable) ? Promise.all(verdicts).then((all) => all.some(Boolean)) : verdicts.some(Boolean);
}

export const isThenable = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as PromiseLike<unknown> | undefined)?.then === "function";
