import fc from "fast-check";
import { expect, test } from "vitest";
import { globMatcher, literalOf } from "../../../src/text/glob.ts";
import { globSet, matchesByGlob, unmatchedGlobs } from "../../../src/text/glob-set.ts";

const textOf = (...parts: string[]): fc.Arbitrary<string> =>
  fc.array(fc.constantFrom(...parts), { maxLength: 5 }).map((chosen) => chosen.join(""));
const globs = fc.array(textOf("a", "b", "/", "*", "**", "**/", "\\", "\\*", "😀", "\uffff"), { maxLength: 12 });
const ids = fc.uniqueArray(textOf("a", "a", "b", "/", "/", "*", "\\", "😀", "\uffff"), { maxLength: 12 });
const RUNS = { seed: 1, numRuns: 800 };

test("a set of globs finds those that match one by one, exact ids first", () => {
  fc.assert(
    fc.property(globs, ids, (all, some) => {
      const matching = globSet(all);
      const isExact = (at: number): boolean => literalOf(all[at] as string) !== undefined;
      const plain = some.map((id) => {
        const found = [...all.keys()].filter((at) => globMatcher(all[at] as string)(id));
        return [...found.filter(isExact), ...found.filter((at) => !isExact(at))];
      });
      expect(some.map(matching)).toEqual(plain);
    }),
    RUNS,
  );
});

test("each glob gets the ids that it matches, and is unmatched if there are none", () => {
  fc.assert(
    fc.property(globs, ids, (all, some) => {
      const plain = (glob: string): string[] => some.filter(globMatcher(glob));
      expect(all.map(matchesByGlob(all, new Set(some)))).toEqual(all.map(plain));
      expect(unmatchedGlobs(all, new Set(some))).toEqual(new Set(all.filter((glob) => plain(glob).length === 0)));
    }),
    RUNS,
  );
});
