import { describe, expect, test } from "vitest";
import { workspace } from "../support/invigil.ts";
import { ECHO, numbered, script, trial } from "../support/subjects.ts";

const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);

describe("options move the limits", () => {
  test("--max-depth, up to its own limit", async () => {
    const deep = nested(1990);
    const text = `{"format":"invigil/suite@1","name":"s","kind":"k","cases":[{"id":"a","input":${deep},"expect":{"value":${deep}}},{"id":"b","input":${deep},"expect":{"value":[${deep}]}}]}`;
    const space = workspace({ "suite.json": text, "subject.cjs": ECHO });
    const run = (...flags) =>
      space.invigil([
        "run",
        "suite.json",
        "--report",
        "r.json",
        "--junit",
        "j.xml",
        ...flags,
        "--",
        "node",
        "subject.cjs",
      ]);
    expect(await run()).toMatchObject({ status: 2, stderr: expect.stringContaining("1000 levels") });
    expect((await run("--max-depth", "2000")).stdout).toContain("1 pass, 1 fail");
  });

  test("--max-line", async () => {
    const cases = [{ id: "a", expect: { any: true } }];
    const source = script('return say({ value: "x".repeat(33 << 20) })');
    expect((await trial(cases, source, ["--timeout", "200"])).verdicts).toEqual({ a: "protocol" });
    expect((await trial(cases, source, ["--timeout", "200", "--max-line", "34"])).verdicts).toEqual({ a: "pass" });
  });

  test("--max-file", async () => {
    expect((await trial(numbered(100), script(), ["--max-file", "0.001"])).stderr).toContain("limit of 0.001 MiB");
  });

  test("--max-stderr", async () => {
    const source = script('fs.writeSync(2, "first\\n" + "x".repeat(2000) + "\\nlast"); process.exit(7)');
    expect((await trial(numbered(1), source)).stdout).toContain("first");
    const { stdout } = await trial(numbered(1), source, ["--max-stderr", "1"]);
    expect(stdout).toContain("last");
    expect(stdout).not.toContain("first");
  });
});
