import { type Context, createContext, Script } from "node:vm";
import { once } from "../once.ts";

export const TOO_SLOW: unique symbol = Symbol("too slow");

/** For one call of a suite module's judge, or for its normalizer's work on one value. */
export const MODULE_SECONDS = 10;
const BASE_SECONDS = 2;
/** About a second's worth. Setting a limit starts a thread, which takes longer than judging most cases. */
export const STEPS_WITHOUT_LIMIT = 1e8;

let stepsLeft = Infinity;
const NEEDS_LIMIT = Symbol("needs a limit");
const bounded = new WeakSet<object>();

// Only a script's timeout can interrupt a regular expression.
const runner = once((): readonly [Script, Context] => [new Script("work()"), createContext()]);

/** Runs synchronous work, and stops it when the time is up. */
function withinSeconds<T>(seconds: number, work: () => T): T | typeof TOO_SLOW {
  const [script, context] = runner();
  context.work = work;
  try {
    return script.runInContext(context, { timeout: Math.ceil(seconds * 1000) });
  } catch (error) {
    if ((error as NodeJS.ErrnoException | undefined)?.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    // Work that is stopped runs no `finally` of its own.
    stepsLeft = Infinity;
    return TOO_SLOW;
  } finally {
    context.work = undefined;
  }
}

/** Marks a function of our own whose work grows only in step with its arguments, and so needs no limit. */
export const markBounded = (hook: object): void => void bounded.add(hook);
export const isBounded = (hook: object): boolean => bounded.has(hook);

/** Calls a function of a suite's module, and stops it when its time is up. */
export const callHook = <Args extends unknown[], T>(hook: (...args: Args) => T, ...args: Args): T | typeof TOO_SLOW =>
  bounded.has(hook) ? hook(...args) : withinSeconds(MODULE_SECONDS, () => hook(...args));

/** Work under `withTimeLimit` calls this before anything that may be endless, with the most steps that it can take. */
export function spend(steps: number): void {
  if (stepsLeft === Infinity) return;
  stepsLeft -= steps;
  if (stepsLeft < 0) throw NEEDS_LIMIT;
}

/**
 * Runs work that may never end. It has 2 s, and as many more as `earned` gives for how far it has come.
 * It may be started again, so it must be safe to repeat.
 */
export function withTimeLimit<T>(work: () => T, earned: (had: number) => number): T | typeof TOO_SLOW {
  try {
    stepsLeft = STEPS_WITHOUT_LIMIT;
    return work();
  } catch (error) {
    if (error !== NEEDS_LIMIT) throw error;
  } finally {
    stepsLeft = Infinity;
  }
  for (let seconds = BASE_SECONDS; ; ) {
    const result = withinSeconds(seconds, work);
    if (result !== TOO_SLOW) return result;
    const allowed = BASE_SECONDS + earned(seconds);
    if (allowed < 1.25 * seconds) return TOO_SLOW;
    seconds = allowed;
  }
}

/** Many times what sound work needs, even on a busy machine, to visit so many values and search so much text. */
export const secondsFor = (values: number, characters: number): number => values / 25_000 + characters / 2_000_000;

/** `regex.test`, for work under `withTimeLimit`. */
export function searchWith(regex: RegExp): (text: string) => boolean {
  const mostSteps = regexStepBound(regex);
  return (text) => {
    spend(mostSteps(text.length));
    return regex.test(text);
  };
}

/** The most steps that a search of so many characters can take. It errs upwards. */
export function regexStepBound({ source }: RegExp): (length: number) => number {
  const marks = source.replace(/\\.|\[(?:\\.|[^\\\]])*\]/gs, "x").replaceAll("(?", "(");
  if (/\)[*+{]/.test(marks)) return () => Infinity;
  const count = (mark: RegExp): number => marks.match(mark)?.length ?? 0;
  const isAnchored = marks.startsWith("^") && !marks.includes("|");
  // Where the search starts is a choice of a length, as each repetition is.
  const lengths = count(/[*+]|\{\d+,/g) + (isAnchored ? 0 : 1);
  const choices = 2 ** count(/[?|]/g);
  // Each lookaround goes over the text once more.
  const passes = 1 + count(/\(<?[=!]/g);
  return (length) => {
    const reach = passes * length + 2;
    // The ways to share the text among the lengths.
    let ways = choices;
    for (let taken = 1; taken <= lengths; taken++) ways *= (reach + taken) / taken;
    return ways * reach;
  };
}
