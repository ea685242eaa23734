import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pythonEnv } from "../../../scripts/python-env.ts";
import { parseJson } from "../../../src/json/parse.ts";
import { printReport, seal } from "../../../src/report/seal.ts";
import { exec, PROJECT, workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";

const ADAPTER = `import { serve } from "invigil/adapter";
serve({ name: "echo", features: [], kinds: { echo: (input) => { if (input === "sulk") process.exitCode = 3; return input; } } });`;

function projectWith(cases, gaps = "[]") {
  return workspace({
    "adapter.mjs": ADAPTER,
    "suite.yaml": `format: invigil/suite@1\nname: s\nkind: echo\ncases:\n${cases.map((each) => `  - ${each}\n`).join("")}`,
    "gaps.yaml": `format: invigil/gaps@1\ngaps: ${gaps}\n`,
    "test_conformance.py": readFileSync(join(PROJECT, "adapters/pytest/test_conformance.py")),
  });
}

const run = (project, flags = []) =>
  project.invigil([
    "run",
    ...flags,
    ..."suite.yaml --gaps gaps.yaml --report out/r.json -- invigil serve adapter.mjs".split(" "),
  ]);

async function pytest(project) {
  const python = pythonEnv(join(import.meta.dirname, "pytest/requirements.txt"));
  const { status, output } = await exec(python, ["-m", "pytest", "-v"], {
    cwd: project.folder,
    env: { INVIGIL_REPORT: "out/r.json" },
  });
  const lines = output.matchAll(/^test_conformance\.py::(.*?) (PASSED|FAILED|XFAIL|SKIPPED)/gm);
  return { status, output, outcomes: Object.fromEntries([...lines].map(([, name, outcome]) => [name, outcome])) };
}

describeWith(["python"], "the pytest recipe", () => {
  test.each([
    [[], "XFAIL", 0],
    [["--strict"], "FAILED", 1],
  ])("under %j an advisory case is %s", async (flags, outcome, status) => {
    const project = projectWith(["{ id: soft, level: should, input: 1, expect: { value: 2 } }"]);
    await run(project, flags);
    expect(await pytest(project)).toMatchObject({ status, outcomes: { "test_case[soft]": outcome } });
  });

  test("shows each verdict as its own test, with numbers as they are spelt", async () => {
    const project = projectWith(
      [
        "{ id: right, input: 1, expect: { value: 1 } }",
        "{ id: wrong, input: 0.10000000000000000001, expect: { value: 0.1 } }",
        '{ id: "odd\\0é", input: "\\ud800", expect: { value: 2 } }',
        "{ id: known, input: 1, expect: { value: 2 } }",
        "{ id: mended, input: 1, expect: { value: 1 } }",
        "{ id: extra, input: 1, requires: [x], expect: { value: 1 } }",
        "{ id: off, input: 1, disabled: unclear, expect: { value: 1 } }",
      ],
      "[{ id: g, reason: Not yet., cases: [known, mended] }]",
    );
    await run(project);
    const { status, output, outcomes } = await pytest(project);
    expect(outcomes).toEqual({
      "test_case[right]": "PASSED",
      "test_case[wrong]": "FAILED",
      "test_case[odd\\x00\\xe9]": "FAILED",
      "test_case[known]": "XFAIL",
      "test_case[mended]": "FAILED",
      "test_case[extra]": "SKIPPED",
      "test_case[off]": "SKIPPED",
      test_run: "PASSED",
    });
    expect(output).toContain("answer: {'value': 0.10000000000000000001}");
    expect(status).toBe(1);
  });

  test("is green for a run that conforms", async () => {
    const project = projectWith(["{ id: right, input: 1, expect: { value: 1 } }"]);
    expect((await run(project)).status).toBe(0);
    expect((await pytest(project)).status).toBe(0);
  });

  test("is red for a run whose cases all pass but that has a problem", async () => {
    const project = projectWith(["{ id: right, input: sulk, expect: { value: sulk } }"]);
    expect((await run(project)).status).toBe(1);
    expect(await pytest(project)).toMatchObject({
      status: 1,
      outcomes: { "test_case[right]": "PASSED", test_run: "FAILED" },
    });
  });

  test("is red for a report that was edited", async () => {
    const project = projectWith(["{ id: wrong, input: 1, expect: { value: 2 } }"]);
    await run(project);
    project.write("out/r.json", project.read("out/r.json").replace('"verdict":"fail"', '"verdict":"pass"'));
    expect(await pytest(project)).toMatchObject({ status: 2, output: expect.stringContaining("has been altered") });
  });

  test("computes the digest of any value as Invigil does, and shows a stored warning", async () => {
    const project = projectWith([]);
    const odd = String.raw`{"b":1.0,"b":-0,"\uffff":1E400,"😀":"\u007f\u2028\b\u001f\udc00\\","\ud800":[null,true]}`;
    const value = parseJson(`${"[".repeat(990)}${odd}${"]".repeat(990)}`);
    const report = seal({
      suite: { name: "s", digest: "0" },
      subject: { name: "x" },
      results: [{ id: "a", case: "0", verdict: "pass", answer: { value } }],
      problems: [],
      warnings: [{ reason: "feature", message: "A doubt." }],
    });
    project.write("out/r.json", `\ufeff${printReport(report).replaceAll("\n", "\r\n")}`);
    expect(await pytest(project)).toMatchObject({ status: 0, output: expect.stringContaining("Warning: A doubt.") });
  });

  test("is red without a report, and for a file that is not a report", async () => {
    const project = projectWith([]);
    expect(await pytest(project)).toMatchObject({ status: 2, output: expect.stringContaining("FileNotFoundError") });
    project.write("out/r.json", { results: [], problems: [] });
    expect(await pytest(project)).toMatchObject({
      status: 2,
      output: expect.stringContaining("not an Invigil report"),
    });
  });
});
