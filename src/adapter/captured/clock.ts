// A call whose test had frozen the clock has that time in its input.
import { NOW } from "./conditions.ts";
import { BadInput } from "./faults.ts";

/** Does the work while `Date` stands at this time, if there is one. */
export function frozenAt<Result>(now: unknown, work: () => Result): Result {
  if (now === undefined) return work();
  if (!(now instanceof Date)) throw new BadInput(`${NOW} is not a date with a time`);
  const Real = Date;
  globalThis.Date = new Proxy(Real, {
    apply: () => String(now),
    construct: (_, args, type) => Reflect.construct(Real, args.length > 0 ? args : [now], type),
    get: (_, name) => (name === "now" ? () => Number(now) : Reflect.get(Real, name)),
  });
  try {
    return work();
  } finally {
    globalThis.Date = Real;
  }
}
