import { expect, test } from "vitest";
import { regexStepBound, STEPS_WITHOUT_LIMIT } from "../../../src/text/time-limit.ts";

test.each([
  [/^\w+@\w+\.\w+ ?\d*$/u, 40, false],
  [/^[+*?]+\(x\)+$/u, 100, false],
  [/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/u, 30, false],
  [/^(a+)+$/u, 40, true],
  [/^(a|a){40}$/u, 41, true],
  [/a*a*a*a*a*b/u, 100, true],
  [/^b|\s+$/u, 100_000, true],
  [/^.*(?=.*(?<=b.*))/u, 2000, true],
  [new RegExp(`^${"a?".repeat(30)}a{30}$`, "u"), 30, true],
])("%s on %i characters needs a time limit: %s", (regex, length, needsLimit) => {
  expect(regexStepBound(regex)(length) > STEPS_WITHOUT_LIMIT).toBe(needsLimit);
});
