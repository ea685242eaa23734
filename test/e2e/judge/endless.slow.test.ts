import { describe, expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { ECHO, suiteOf, trial } from "../../support/subjects.ts";

const WORDS = String.raw`^(\w+\s?)+$`;
const ENDLESS = `${"a".repeat(60)}!`;
const OTHER = { id: "other", input: "two words", expect: { matches: { $regex: WORDS } } };
const nested = (depth) => (depth === 0 ? 1 : [nested(depth - 1)]);
const items = { type: "array", items: { $ref: "#" } };

describe("a check that never ends fails only its own case", () => {
  test.each([
    ["$regex under $not", ENDLESS, { matches: { $not: { $regex: WORDS } } }],
    ["$regex with no group", "a".repeat(3000), { matches: { $regex: "a*a*a*a*a*b" } }],
    [
      "$regex on many items",
      Array(5000).fill(`${"a".repeat(24)}!`),
      { matches: { $each: { $not: { $regex: WORDS } } } },
    ],
    ["a schema's pattern under not", ENDLESS, { schema: { not: { pattern: WORDS } } }],
    ["patternProperties", { [ENDLESS]: 1 }, { schema: { patternProperties: { [WORDS]: false } } }],
    ["references in several choices", nested(60), { schema: { anyOf: [items, items] } }],
  ])("%s", async (_, input, oracle) => {
    const { verdicts, report } = await trial([{ id: "endless", input, expect: oracle }, OTHER], ECHO);
    expect(verdicts).toEqual({ endless: "mismatch", other: "pass" });
    expect(report.results[0].note).toContain("in time");
  });

  test("a module's normalizer", async () => {
    const files = { "n.mjs": `export default (text) => (/${WORDS}/.test(text) ? text : "");` };
    const suite = suiteOf([{ id: "endless", input: ENDLESS, expect: { any: true } }, OTHER], {
      compare: { normalize: ["./n.mjs"] },
    });
    expect((await trial(suite, ECHO, [], { files })).verdicts).toEqual({ endless: "mismatch", other: "pass" });
  });

  test("a normalizer that a suite module defines", async () => {
    const cases = JSON.stringify([{ id: "endless", input: ENDLESS, expect: { any: true } }, OTHER]);
    const module = `export default { name: "s", kind: "k", cases: () => ${cases}, compare: { normalize: ["words"] },
      normalizers: { words: (text) => (/${WORDS}/.test(text) ? text : "") } };`;
    const space = workspace({ "s.mjs": module, "echo.cjs": ECHO });
    const { stdout } = await space.invigil(["run", "s.mjs", "--", "node", "echo.cjs"]);
    expect(stdout).toMatch(/not finish within 10 s.*1 pass, 1 fail/s);
  });

  test("a module's judge", async () => {
    const cases = JSON.stringify([{ id: "endless", input: ENDLESS, expect: { any: true } }, OTHER]);
    const module = `export default { name: "s", kind: "k", cases: () => ${cases}, judge: (_, [{ value }]) => /${WORDS}/.test(value) };`;
    const space = workspace({ "s.mjs": module, "echo.cjs": ECHO });
    const { stdout } = await space.invigil(["run", "s.mjs", "--", "node", "echo.cjs"]);
    expect(stdout).toMatch(/judge did not finish.*1 pass, 1 fail/s);
  });
});
