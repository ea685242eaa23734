import { join } from "node:path";
import { expect, test } from "vitest";
import { loadSuite } from "../../dist/index.js";

test("a stored suite that imports turns, levels and lines still gives its cases", async () => {
  const { cases } = await loadSuite(join(import.meta.dirname, "1-imported-turns/suite.yaml"));
  const turn = (input, steps) => ({ input, expect: { matches: { steps } }, tolerate: { error: true } });
  const shared = { kind: "count", compare: { unordered: ["/**"], ordered: ["/words"] } };
  const both = ["one", "two"];
  expect(cases.map(({ place, ...rest }) => ({ ...rest, line: place().line }))).toEqual([
    { id: "talk/0", line: 1, ...shared, tags: ["one"], ...turn("one", both), turns: [turn("two", both)] },
    { id: "talk/1", line: 2, ...shared, tags: ["optional"], level: "may", ...turn("optional", ["optional"]) },
  ]);
});
