/** Undefined where a test cannot apply to the value. That is no match, and neither is its negation. */
export type Truth = boolean | undefined;

export const not = (truth: Truth): Truth => (truth === undefined ? undefined : !truth);

export const both = (a: Truth, b: Truth): Truth => (a === false || b === false ? false : a && b);

/** It tries every item, since each may save a value or have a failure to report. */
export const all = <T>(items: readonly T[], test: (item: T, at: number) => Truth): Truth =>
  items.reduce<Truth>((truth, item, at) => both(truth, test(item, at)), true);

export function some<T>(items: readonly T[], test: (item: T, at: number) => Truth): Truth {
  let truth: Truth = false;
  for (const [at, item] of items.entries()) {
    const own = test(item, at);
    if (own) return true;
    if (own === undefined) truth = undefined;
  }
  return truth;
}
