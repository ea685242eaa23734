import { type Context, createContext, Script } from "node:vm";
import { once } from "../once.ts";

const BASE_SECONDS = 2;

// Only a script's timeout can interrupt a regular expression.
const runner = once((): readonly [Script, Context] => [new Script("work()"), createContext()]);

export const TOO_SLOW: unique symbol = Symbol("too slow");

/**
 * Runs synchronous work that may never end. It has 2 s, and as many more as `earned` gives for how far it has come.
 * Work that earned more than it had is started again, so it must be safe to repeat.
 */
export function withTimeLimit<T>(work: () => T, earned: (had: number) => number): T | typeof TOO_SLOW {
  const [script, context] = runner();
  for (let seconds = BASE_SECONDS; ; ) {
    context.work = work;
    try {
      return script.runInContext(context, { timeout: Math.ceil(seconds * 1000) });
    } catch (error) {
      if ((error as NodeJS.ErrnoException | undefined)?.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    } finally {
      context.work = undefined;
    }
    const allowed = BASE_SECONDS + earned(seconds);
    if (allowed < 1.25 * seconds) return TOO_SLOW;
    seconds = allowed;
  }
}

/** Many times what sound work needs, even on a busy machine, to visit so many values and search so much text. */
export const secondsFor = (values: number, characters: number): number => values / 25_000 + characters / 2_000_000;
