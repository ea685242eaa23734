// What is allowed, and yet would let a green run mean less than it seems to.
import { describe, expect, test } from "vitest";
import { PROJECT, workspace } from "../../support/invigil.ts";
import { gapsOf, numbered, script, suiteOf, trial } from "../../support/subjects.ts";

const HEAD = "format: invigil/suite@1\nname: s\nkind: k\n";
const mustRefuse = { id: "bad", input: "bad", expect: { error: true } };

test("a run that only gaps keep green says so", async () => {
  const run = await trial(numbered(2), script("process.exit(3)"), [], {
    gaps: gapsOf({ cases: ["*"], fails: ["crash"] }),
  });
  expect([run.status, run.stdout]).toEqual([0, expect.stringContaining("Only its gaps keep this run green")]);
});

test("a feature that is claimed under a slightly wrong name is pointed out, and another version is not", async () => {
  const cases = [...numbered(1), { id: "u", requires: ["unicode", "spec-2"], expect: { any: true } }];
  const run = await trial(cases, script("", { greeting: { features: ["Unicode", "spec-1"] } }));
  expect(run.stdout.match(/WARNING.*/g)).toEqual([
    expect.stringContaining('"Unicode", which no case requires. Did it mean "unicode"?'),
  ]);
});

test("cases that wait for their tag are counted", async () => {
  const suite = suiteOf([...numbered(1), { ...mustRefuse, tags: ["slow"] }], { optIn: ["slow"] });
  expect((await trial(suite)).stdout).toContain("suite has 1 more case, for --tag slow.");
});

test("listing Error as a refusal does not cover a bug", async () => {
  const source = `import("${PROJECT}dist/adapter.js").then(({ serve }) =>
    serve({ name: "lib", refuses: [Error], kinds: { echo(input) { if (input === "bad") throw new Error("no"); parze(); } } }))`;
  expect((await trial([mustRefuse, { ...mustRefuse, id: "bug", input: 1 }], source)).verdicts).toEqual({
    bad: "pass",
    bug: "fault",
  });
});

test.each([
  ["input: “a”", "s.yaml:6:12  these curly quotes are part of the text"],
  ["input: { <<: { a: 1 } }", "has no merge keys"],
  ["input: {a:1}", '"a:1" is read as a key with no value. A colon needs a space'],
  ["input: { a: Hello, World }", "Text with a comma needs quotes"],
])("the YAML %s loads with a warning", async (line, warning) => {
  const run = await workspace({ "s.yaml": `${HEAD}cases:\n  - id: a\n    ${line}` }).invigil(["list", "s.yaml"]);
  expect([run.status, run.stderr]).toEqual([0, expect.stringContaining(warning)]);
});

test.each([
  ["cases:\n  - { id: a, disabled: no }", "must be left out to run it"],
  ["cases:\n  - { id: a, disabled: 0 }", "must be left out to run it"],
  ["cases:\n  - { id: a, expect: 5 }", "write expect: { value: 5 }"],
  ["cases:\n  - { id: a, input: Hello, World }", "text with a comma needs quotes"],
  ["cases:\n  - { id: a, tags: [*] }", 'starts with "*" needs quotes'],
  ["cases:\n\u00a0\u00a0- id: a\n\u00a0\u00a0\u00a0\u00a0input: a: b", "Line 5 has a non-breaking space"],
  ["cases: []\n```\nx: 1", "Line 5 is a Markdown code fence"],
  ["cases: { id: a }", '"cases" is a map, but must be a list\n'],
])("the YAML %j is refused with its cause", async (text, message) => {
  const run = await workspace({ "s.yaml": HEAD + text }).invigil(["list", "s.yaml"]);
  expect([run.status, run.stderr]).toEqual([2, expect.stringContaining(message)]);
});

test("a file that an import misses by its letter case is pointed out, with the root that the config gives", async () => {
  const space = workspace({
    "s.yaml": `${HEAD}import: [{ files: "*.json", input: "\${file.text}", expect: { any: true } }]`,
    "invigil.yaml": {
      format: "invigil/config@1",
      suites: [{ suite: "s.yaml", root: "data" }],
      subjects: { a: { command: "a" } },
    },
    "data/a.json": "1",
    "data/B.JSON": "2",
  });
  expect(await space.invigil(["list", "s.yaml"])).toMatchObject({
    stdout: "a\n",
    stderr: expect.stringContaining("letter case, at B.JSON"),
  });
});

test("a suite of the config that no subject is held to is refused", async () => {
  const config = {
    format: "invigil/config@1",
    suites: ["a.json", "b.json"],
    subjects: { s: { command: "s", suites: ["a.json"] } },
  };
  const run = await workspace({ "invigil.yaml": config }).invigil(["run"]);
  expect([run.status, run.stderr]).toEqual([2, expect.stringContaining("no subject runs this suite")]);
});

describe("answers of the wrong shape", () => {
  test.each([
    ["JSON.stringify({ value: r.input })", '{"value":0}'],
    ["JSON.stringify({ id: r.id, value: r.input }, null, 2)", "{\n"],
    [`"{'id': 1, 'value': 0}"`, "{'id': 1"],
  ])("stop the run without waiting for timeouts: %s", async (text, shown) => {
    const run = await trial(numbered(30), script(`write(${text} + "\\n"); return true`), ["--timeout", "600"]);
    expect([run.status, run.stderr]).toEqual([
      2,
      expect.stringContaining(`prints lines that are not answers: ${shown}`),
    ]);
  });

  test("are named where only one case has them", async () => {
    const run = await trial(numbered(3), script('if (r.input === 1) write("log without a newline")'), [
      "--timeout",
      "1",
    ]);
    expect([run.notPassed, run.stdout]).toEqual([
      { c1: "timeout" },
      expect.stringContaining("It printed: log without a newline{"),
    ]);
  });
});
