import { describe, expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { ECHO, numbered, script, trial } from "../../support/subjects.ts";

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

  describe("deep unordered lists with a tolerance", () => {
    const deep = (levels, leaf, end = ",2]") => "[".repeat(levels) + leaf + end.repeat(levels);
    const run = (cases, more = {}) => {
      const written = cases.map(([input, oracle], at) => `{"id":"c${at}","input":${input},"expect":{${oracle}}}`);
      const compare = JSON.stringify({ unordered: ["/**"], tolerance: 0.1, ...more });
      const text = `{"format":"invigil/suite@1","name":"s","kind":"k","compare":${compare},"cases":[${written}]}`;
      const space = workspace({ "s.json": text, "subject.cjs": ECHO });
      return space.invigil(["run", "s.json", "--max-depth", "2000", "--", "node", "subject.cjs"]);
    };

    test("are compared down to the last level", async () => {
      const cases = ["]", ",[2]]"].flatMap((end) =>
        ["1.05", "1.5"].map((leaf) => [deep(1990, leaf, end), `"value":${deep(1990, 1, end)}`]),
      );
      expect((await run(cases)).stdout).toContain("2 pass, 2 fail");
    });

    test("get a message if every level leaves a choice", async () => {
      const { status, stderr } = await run([[deep(1990, 1), `"value":${deep(1990, 1)}`]], { ignore: ["/**/1"] });
      expect([status, stderr]).toEqual([2, expect.stringContaining("too many levels of unordered lists")]);
    });

    test("are matched by a pattern up to its limit", async () => {
      const matching = (levels) => run([[deep(levels, 1.05), `"matches":${deep(levels, 1)}`]]);
      expect((await matching(190)).stdout).toContain("1 pass");
      expect(await matching(990)).toMatchObject({ status: 2, stderr: expect.stringContaining("limit of 200 levels") });
    });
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
