import { expect, test } from "vitest";
import { BUGS } from "./planted/bugs.ts";
import { hunt } from "./planted/hunt.ts";

test.concurrent.each(Object.keys(BUGS))("compare finds and shrinks what the suite misses: %s", async (bug) => {
  // A shorter run asks the start of a longer one, and is enough for most.
  const short = await hunt(bug, "1", 3000);
  const { suiteMissesIt, found } = short.found ? short : await hunt(bug, "1");
  expect(suiteMissesIt).toBe(true);
  expect(found?.tokens).toBeLessThanOrEqual(20);
});
