import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { schemaFiles } from "../../../scripts/schema-files.ts";
import { PROJECT } from "../../support/invigil.ts";
import { gapsOf, numbered, script, suiteOf, trial } from "../../support/subjects.ts";

const cases = [
  ...numbered(600),
  { id: "loose", input: 1, expect: { any: true } },
  { id: "same", input: 1, expect: { sameAs: "c1" } },
  {
    id: "talk",
    input: 0,
    turns: [
      { input: 1, expect: { value: 1 } },
      { input: 10, expect: { value: 10 } },
    ],
  },
  { id: "off", disabled: "Later." },
];
const source = script(`
  if (r.input === 10) return say({ value: 0 });
  if (r.input === 20) { console.error(process.pid, Date.now()); process.exit(7); }
  if (r.input === 30) return say({ fault: new Error("bug").stack });
  if (r.input === 40) return say({ error: { name: "E", message: new Error("cannot open " + __filename).stack } });
  if (r.input === 50) return say({ skip: "known" });`);
const gaps = gapsOf({ cases: ["c50"] });

test("reports from different jobs, orders and folders are the same bytes, and hold nothing of the machine", async () => {
  const runs = await Promise.all(
    [
      ["--jobs", "1"],
      ["--jobs", "4"],
      ["--shuffle", "7", "--repeat", "2"],
    ].map((flags) => trial(cases, source, flags, { gaps })),
  );
  const [first, ...others] = runs.map((run) => run.read("report.json"));
  expect(others).toEqual([first, first]);
  expect(runs[0].notPassed).toEqual({
    c10: "mismatch",
    c20: "crash",
    c30: "fault",
    c40: "mismatch",
    c50: "gap",
    talk: "mismatch",
    off: "disabled",
  });
  expect(first).not.toMatch(/invigil-test-| {4}at /);
  expect(readdirSync(runs[0].folder).filter((name) => name.endsWith(".tmp"))).toEqual([]);
});

test("the digest is the SHA-256 of the rest, with sorted keys", async () => {
  const { digest, ...rest } = (await trial(cases, source, [], { gaps })).report;
  const sorted = JSON.stringify(rest, (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
  expect(digest).toBe(createHash("sha256").update(sorted).digest("hex"));
});

test("a pass keeps its answer only where the oracle allows more than one", async () => {
  const { results } = (await trial(cases, source, ["--case", "c1", "--case", "loose"])).report;
  expect(results.map(({ answer }) => answer)).toEqual([undefined, { value: 1 }]);
});

test("a case's digest survives a new name, and nothing else", async () => {
  const base = { input: 1, expect: { value: 1 } };
  const variants = [
    {},
    {},
    { input: 2 },
    { expect: { value: 2 } },
    { kind: "other" },
    { tags: ["t"] },
    { compare: { numbers: "text" } },
  ];
  const { results } = (await trial(variants.map((change, at) => ({ id: `v${at}`, ...base, ...change })))).report;
  expect(results[0].case).toBe(results[1].case);
  expect(new Set(results.map((result) => result.case)).size).toBe(variants.length - 1);
});

describe("--shuffle and --repeat", () => {
  const leaky = script(
    "const value = r.input === (globalThis.next ?? 0) ? r.input : -1; globalThis.next = r.input + 1; return say({ value })",
  );

  test("a shuffle exposes an answer that depends on order, and its seed replays it", async () => {
    const [plain, once, again] = await Promise.all(
      [[], ["--shuffle", "1"], ["--shuffle", "1"]].map((flags) => trial(numbered(20), leaky, flags)),
    );
    expect([plain.status, once.status]).toEqual([0, 1]);
    expect(again.report.digest).toBe(once.report.digest);
  });

  test.each(["{ name: 'E' }", "{ message: 'm' }", "{}"])(
    "a steady refusal %s is not called unsteady",
    async (error) => {
      const cases = [...numbered(1), { id: "no", input: "no", expect: { error: true } }];
      const run = await trial(cases, script(`if (r.input === "no") return say({ error: ${error} })`), [
        "--repeat",
        "2",
      ]);
      expect(run).toMatchObject({ status: 0, stdout: expect.not.stringContaining("differed") });
    },
  );

  test("repeating exposes an answer that is right only sometimes", async () => {
    const flaky = script('if (r.input === 1 && seen === 5) return say({ value: "wrong" })');
    expect((await trial(numbered(3), flaky)).status).toBe(0);
    const run = await trial(numbered(3), flaky, ["--repeat", "3"]);
    expect([run.notPassed, run.stdout]).toEqual([
      { c1: "mismatch" },
      expect.stringContaining('differed from round to round in 1 of the cases: "c1"'),
    ]);
    expect((await trial(numbered(3), flaky, ["--repeat", "3"], { gaps: gapsOf({ cases: ["c1"] }) })).notPassed).toEqual(
      { c1: "gap" },
    );
  });
});

describe("the published schemas", () => {
  const published = (name) => readFileSync(`${PROJECT}/schemas/${name}`, "utf8");
  const fits = (name, data) => new Ajv({ strict: false }).validate(JSON.parse(published(`${name}.schema.json`)), data);

  test("are what `npm run schemas` writes", () => {
    expect(Object.keys(schemaFiles()).sort()).toEqual(readdirSync(`${PROJECT}/schemas`).sort());
    for (const [name, text] of Object.entries(schemaFiles())) expect(published(name)).toBe(text);
  });

  test("accept real files, and refuse slips", async () => {
    const config = parse(readFileSync(`${PROJECT}/examples/commonmark/invigil.yaml`, "utf8"));
    const { report } = await trial(cases, source, ["--shard", "1/2"], { gaps });
    expect([fits("suite", suiteOf(cases)), fits("gaps", gaps), fits("config", config), fits("report", report)]).toEqual(
      [true, true, true, true],
    );
    expect([
      fits("suite", suiteOf([{ id: "a", expected: {} }])),
      fits("suite", suiteOf([{ id: "a", expect: { value: 1, error: true } }])),
      fits("gaps", gapsOf({})),
      fits("config", { ...config, subjects: { a: {} } }),
      fits("report", { ...report, digest: "" }),
    ]).toEqual([false, false, false, false, false]);
  });
});
