import { expect, test } from "vitest";
import { BUGS } from "./planted/bugs.ts";
import { hunt } from "./planted/hunt.ts";

test.concurrent.each(Object.keys(BUGS))("compare finds and shrinks what the suite misses: %s", async (bug) => {
  const { suiteMissesIt, found } = await hunt(bug, "1");
  expect(suiteMissesIt).toBe(true);
  expect(found?.tokens).toBeLessThanOrEqual(20);
});
