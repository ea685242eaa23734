import { expect, test } from "vitest";
import { run } from "../../../src/api/index.ts";
import { diffOf } from "../../../src/report/diff.ts";
import { workspace } from "../../support/invigil.ts";

/** Runs the cases against a subject in this process. */
function runOn(compare, cases, answer, options = {}) {
  const space = workspace({ "suite.json": { format: "invigil/suite@1", name: "s", kind: "k", compare, cases } });
  return run({ suite: space.path("suite.json"), subject: { name: "x", kinds: { k: answer } }, ...options });
}

const CASES = [
  { id: "right", input: 1, expect: { value: { n: 1, list: [0, {}] } } },
  { id: "wrong", input: 2, expect: { value: { n: 1, list: [0, {}] } } },
  { id: "other", input: 3, expect: { sameAs: "right" } },
  { id: "schema", input: 4, expect: { schema: { required: ["token"] } } },
  { id: "talk", input: 5, turns: [{ input: 6, expect: { includes: { n: 6 } } }] },
];
const IGNORE = { ignore: ["/**/token", "/list/0"] };
let serial = 0;
const withSecrets = (n) => ({ n, token: `secret${++serial}`, list: [`secret${serial}`, { token: `secret${serial}` }] });

test("ignored parts reach neither a report nor its digest", async () => {
  const { report, warnings } = await runOn(IGNORE, CASES, withSecrets, { repeat: 2 });
  expect(report.results.map(({ verdict }) => verdict)).toEqual(["pass", "fail", "fail", "pass", "pass"]);
  expect(JSON.stringify(report)).not.toContain("secret");
  expect(report.results[1].answer).toEqual({ value: { n: 2, list: [null, {}] } });
  expect(warnings).toEqual([]);
  expect((await runOn(IGNORE, CASES, withSecrets)).report.digest).toBe(report.digest);
});

test("diff overlooks the ignored parts in a report that still holds them", async () => {
  const { report } = await runOn(IGNORE, CASES.slice(1, 2), withSecrets);
  const changedFrom = (n) => {
    const old = { ...report, results: [{ ...report.results[0], answer: { value: withSecrets(n) } }] };
    return diffOf(old, report, false).changes.failingDifferently.length;
  };
  expect([changedFrom(2), changedFrom(3)]).toEqual([0, 1]);
});

const TWO = [
  { id: "a", input: { n: 1, at: 5, list: [] }, expect: { includes: { n: 1 } } },
  { id: "b", input: { n: 1 }, expect: { value: { n: 1, old: 1 } } },
];

test("a pointer that fits no answer and no expected value gets a warning", async () => {
  const compare = { ignore: ["/at", "/old", "/typo", "/**/nowhere"], unordered: ["/**", "/list", "/n"] };
  const { warnings } = await runOn(compare, TWO, (input) => input);
  const rest = 'of any answer or expected value, so it does nothing. The first case that has it is "a".';
  expect(warnings).toEqual([
    `The pointer "/n" in compare.unordered fits no array ${rest}`,
    `The pointer "/typo" in compare.ignore fits no part ${rest}`,
    `The pointer "/**/nowhere" in compare.ignore fits no part ${rest}`,
  ]);
});

test("a pointer gets no warning if a case that has it was not selected", async () => {
  const { warnings } = await runOn({ ignore: ["/at"] }, TWO, (input) => input, { case: ["b"] });
  expect(warnings).toEqual([]);
});

test("what a report keeps of a pattern's failure has no ignored part", async () => {
  const cases = [{ $type: "string" }, { list: { $type: "string" } }].map((matches, input) => ({
    id: `c${input}`,
    input,
    expect: { matches },
  }));
  const { report } = await runOn(IGNORE, cases, withSecrets);
  expect(report.counts.fail).toBe(2);
  expect(JSON.stringify(report)).not.toContain("secret");
});
