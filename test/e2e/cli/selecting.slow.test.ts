import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { refuseMissingParts } from "../../../src/select/missing-parts.ts";
import { select } from "../../../src/select/select.ts";
import { load } from "../../../src/suite/load.ts";
import { workspace } from "../../support/invigil.ts";
import { ECHO, gapsOf, isAlive, numbered, script, suiteOf } from "../../support/subjects.ts";

const passing = (id, tags = undefined) => ({ id, tags, input: 1, expect: { value: 1 } });
const failing = (id, tags = undefined) => ({ id, tags, input: 1, expect: { value: 2 } });
const CASES = [passing("a/1"), failing("a/2", ["slow"]), failing("b/1"), passing("b/2", ["slow"]), passing("c")];
const SUBJECT = ["--", "node", "subject.cjs"];

const project = (files = {}) => workspace({ "suite.json": suiteOf(CASES), "subject.cjs": ECHO, ...files });
const configOf = (suites, subjects = ["one"]) => ({
  format: "invigil/config@1",
  suites,
  subjects: Object.fromEntries(subjects.map((name) => [name, { command: "node subject.cjs" }])),
  out: "out",
});
const idsIn = (report) => report.results.map(({ id }) => id);

describe("exclusions", () => {
  const suite = (missing = []) =>
    load({
      name: "suite",
      kind: "echo",
      cases(_root, context) {
        for (const part of missing) context.missing(part);
        return CASES;
      },
    });

  test.each([
    [{ exclude: ["a/*"] }, ["b/1", "b/2", "c"]],
    [{ excludeTag: ["slow"] }, ["a/1", "b/1", "c"]],
    [{ tag: ["slow"], exclude: ["a/**"] }, ["b/2"]],
    [{ case: ["a/1", "a/2"], excludeTag: ["slow"] }, ["a/1"]],
    [{ exclude: ["a/1"], shard: "1/2" }, ["a/2", "b/2"]],
  ])("%j selects %j", async (options, ids) => {
    const { cases, selection } = select(await suite(), options);
    expect(cases.map(({ id }) => id)).toEqual(ids);
    expect(selection).toMatchObject(options);
  });

  test.each([
    [{ exclude: ["a"] }, 'the glob "a" excludes no case'],
    [{ excludeTag: ["slwo"] }, 'the tag "slwo" excludes no case'],
    [{ exclude: ["**"] }, "every selected case is excluded"],
  ])("%j is refused", async (options, message) => {
    const loaded = await suite();
    expect(() => select(loaded, options)).toThrow(message);
  });

  test("excuse a missing part only if they cover all that it could hold", async () => {
    const loaded = await suite([{ name: "d.json", prefixes: ["d/"], tags: ["dee"] }]);
    for (const options of [{ exclude: ["d/**"] }, { excludeTag: ["dee"] }]) {
      expect(select(loaded, options).cases.length).toBe(5);
      refuseMissingParts(loaded, options);
    }
    for (const exclude of [["d/*"], ["d/x**"], ["a/**"]])
      expect(() => refuseMissingParts(loaded, { exclude })).toThrow("lacks d.json");
  });

  test("stay in a report through shards, merge, verify and diff", async () => {
    const space = project();
    const flags = ["--exclude", "b/1", "--exclude-tag", "slow"];
    const run = (...more) => space.invigil(["run", "suite.json", ...more, ...SUBJECT]);
    const [partial] = await Promise.all([
      run(...flags, "--report", "partial.json"),
      run("--report", "whole.json"),
      run(...flags, "--shard", "1/2", "--report", "1.json"),
      run(...flags, "--shard", "2/2", "--report", "2.json"),
      run("--exclude", "b/*", "--exclude-tag", "slow", "--shard", "2/2", "--report", "other.json"),
    ]);
    expect(partial.stdout).toContain("(only cases outside b/1, cases without tag slow): 2 pass");
    await space.invigil(["merge", "1.json", "2.json", "--out", "merged.json"]);
    expect(space.read("merged.json")).toBe(space.read("partial.json"));
    expect((await space.invigil(["merge", "1.json", "other.json", "--out", "x.json"])).stderr).toContain("another run");
    expect((await space.invigil(["verify", "partial.json", "--suite", "suite.json"])).stdout).toContain("on a part");
    expect((await space.invigil(["diff", "whole.json", "partial.json"])).stderr).toContain("the new report is partial");
  });

  test("of the command line add to a config's, spare its outputs, and leave no other suite out", async () => {
    const space = project({
      "other.json": suiteOf([passing("x")], { name: "other" }),
      "invigil.json": configOf([{ suite: "suite.json", excludeTag: ["slow"] }, "other.json"]),
    });
    const run = await space.invigil(["run", "--exclude", "b/*"]);
    expect(run.stdout).toContain("(only cases outside b/*, cases without tag slow): 2 pass");
    expect(run.stdout).toContain("one on other: 1 pass");
    expect(existsSync(space.path("out"))).toBe(false);
    expect((await space.invigil(["run", "--exclude", "z/*"])).stderr).toContain(
      "excludes no case in any of the suites",
    );
    expect((await space.invigil(["run", "suite.json", "--case", "b/2"])).stdout).toContain("(only case b/2): 1 pass");
  });
});

describe("--failed", () => {
  test("selects the failing and stale cases, as --case would", async () => {
    const space = project({ "gaps.json": gapsOf({ cases: ["a/2", "c"] }) });
    const run = (...more) => space.invigil(["run", "suite.json", "--gaps", "gaps.json", ...more, ...SUBJECT]);
    await run("--report", "whole.json");
    await run("--failed", "whole.json", "--report", "failed.json");
    await run("--case", "b/1", "--case", "c", "--report", "named.json");
    expect(space.read("failed.json")).toBe(space.read("named.json"));
    expect((await space.invigil(["list", "suite.json", "--failed", "whole.json"])).stdout).toBe("b/1\nc\n");
    expect((await run("--failed", "whole.json", "--report", "whole.json")).stderr).toContain("is an input");
  });

  test("never falls back to the whole suite", async () => {
    const space = project({ "other.json": suiteOf(CASES, { name: "other" }) });
    await space.invigil(["run", "suite.json", "--report", "red.json", ...SUBJECT]);
    await space.invigil(["run", "suite.json", "--case", "c", "--report", "green.json", ...SUBJECT]);
    for (const [suite, report, message] of [
      ["suite.json", "green.json", "no case failed in green.json"],
      ["other.json", "red.json", 'has no failure in the suite "other"'],
    ]) {
      const run = await space.invigil(["run", suite, "--failed", report, ...SUBJECT]);
      expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    }
  });

  test("leaves no suite out because one of its failures is gone", async () => {
    const space = project({
      "other.json": suiteOf([failing("x")], { name: "other" }),
      "invigil.json": configOf(["suite.json", "other.json"]),
    });
    await space.invigil(["run"]);
    space.write("suite.json", suiteOf([failing("a/2")]));
    space.write("other.json", suiteOf([passing("x")], { name: "other" }));
    const run = await space.invigil(["run", "--failed", "out"]);
    expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining('there is no case "b/1"') });
  });

  test("takes a config's folder of reports, and leaves it as it is", async () => {
    const other = suiteOf([passing("b/1")], { name: "other" });
    const space = project({ "other.json": other, "invigil.json": configOf(["suite.json", "other.json"]) });
    await space.invigil(["run"]);
    const run = await space.invigil(["run", "--failed", "out"]);
    expect(run.stdout).toContain("(only case a/2, case b/1): 0 pass, 2 fail");
    expect(run.stdout).not.toContain("on other");
    expect(idsIn(space.json("out/suite.one.json"))).toHaveLength(5);
  });
});

describe("--bail", () => {
  test("stops the subject, removes the earlier report, and leaves no view green", async () => {
    const source = script(
      'if (r.input === 3 && fs.existsSync("broken")) hang(); if (r.input === 1 && fs.existsSync("broken")) return say({ value: 0 })',
      {
        before: 'fs.writeFileSync("pid", String(process.pid))',
      },
    );
    const space = project({ "suite.json": suiteOf(numbered(5)), "subject.cjs": source });
    const args = [
      "run",
      "suite.json",
      "--bail",
      "1",
      "--timeout",
      "0",
      "--report",
      "r.json",
      "--out",
      "out",
      "--junit",
      "j.xml",
    ];
    expect(await space.invigil([...args, ...SUBJECT])).toMatchObject({ status: 0 });
    expect(existsSync(space.path("out/suite.subject.json"))).toBe(true);
    space.write("broken", "");
    const run = await space.invigil([...args, ...SUBJECT]);
    expect(run.status).toBe(1);
    expect(run.stdout).toMatch(/FAIL c1.*rerun.*stopped by --bail after 1 pass, 1 fail, with 3 not judged/s);
    expect(["r.json", "out/suite.subject.json"].filter((file) => existsSync(space.path(file)))).toEqual([]);
    expect(space.read("j.xml")).toMatch(/<error [^>]*--bail/);
    expect(isAlive(Number(space.read("pid")))).toBe(false);
  });

  test("counts over all subjects, and keeps only the reports of those that finished", async () => {
    const space = project({ "invigil.json": configOf(["suite.json"], ["one", "two", "three"]) });
    await space.invigil(["run"]);
    const run = await space.invigil(["run", "--bail", "3"]);
    expect(run.status).toBe(1);
    expect(run.stdout).toContain("two on suite: stopped by --bail after 1 pass, 1 fail");
    expect(run.stdout).toContain("three on suite: stopped by --bail");
    expect(["one", "two", "three"].filter((name) => existsSync(space.path(`out/suite.${name}.json`)))).toEqual(["one"]);
  });

  test("does not count gaps, and a failure in the last case cuts nothing short", async () => {
    const space = project({
      "suite.json": suiteOf([failing("a"), passing("b"), failing("c")]),
      "gaps.json": gapsOf({ cases: ["a"] }),
    });
    const run = await space.invigil([
      "run",
      "suite.json",
      "--gaps",
      "gaps.json",
      "--bail",
      "1",
      "--report",
      "r.json",
      ...SUBJECT,
    ]);
    expect(run.status).toBe(1);
    expect(idsIn(space.json("r.json"))).toEqual(["a", "b", "c"]);
  });

  test("stops a process for each case too", async () => {
    const space = project({ "suite.json": suiteOf(numbered(40), { stdout: "json" }) });
    const run = await space.invigil([
      "run",
      "suite.json",
      "--bail",
      "2",
      "--transport",
      "exec",
      "--jobs",
      "2",
      "--",
      "node",
      "-p",
      "true",
    ]);
    expect(run).toMatchObject({ status: 1, stderr: "", stdout: expect.stringContaining("2 fail, with 38 not judged") });
  });
});
