import { existsSync, readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { describe, expect, test, vi } from "vitest";
import { diffReports, InvigilError, printReport, readReport, run, runConfig } from "../../../dist/index.js";
import { PROJECT, workspace } from "../../support/invigil.ts";
import { gapsOf, isAlive, numbered, script, suiteOf } from "../../support/subjects.ts";

const suiteFile = (cases) => workspace({ "suite.json": suiteOf(cases) }).path("suite.json");
const library = (echo = (input) => input) => ({ name: "lib", kinds: { echo } });
const outcomesIn = ({ results }) =>
  Object.fromEntries(results.map(({ id, verdict, reason }) => [id, reason ?? verdict]));
const never = () => new Promise(() => {});

describe("a subject in this process", () => {
  test("gets the same report as behind serve()", async () => {
    const adapter = JSON.stringify(pathToFileURL(`${PROJECT}dist/adapter.js`));
    const space = workspace({
      "lib.mjs": `import { Skip } from ${adapter};
        class Empty extends Error {}
        export default { name: "lib", version: "2", features: [], refuses: [Empty], kinds: {
          echo: (input) => input,
          async sum(input, { state, turn }) { state.sum = (state.sum ?? 0) + input; return [turn, state.sum]; },
          refuse() { throw new Empty("nothing"); },
          skip() { throw new Skip("known"); },
          bug: () => null.x,
          nan: () => NaN,
        } };`,
      "adapter.mjs": `import { serve } from ${adapter}; import lib from "./lib.mjs"; serve(lib);`,
      "gaps.json": gapsOf({ cases: ["skip"] }),
      "suite.yaml": `{ format: invigil/suite@1, name: s, kind: echo, compare: { numbers: text }, cases: [
        { id: exact, input: &a [1.0, -0, 9007199254740993], expect: { value: *a } },
        { id: bytes, inputBase64: /w==, expect: { valueBase64: /w== } },
        { id: wrong, input: 1.0, expect: { value: 1 } },
        { id: talk, kind: sum, input: 1, turns: [{ input: 2, expect: { value: [1, 3] } }] },
        { id: fresh-state, kind: sum, input: 5, turns: [{ input: 1, expect: { value: [1, 6] } }] },
        { id: wrong-turn, kind: sum, input: 1, turns: [{ input: 1, expect: { value: 0 } }] },
        { id: refuse, kind: refuse, expect: { error: Empty } },
        { id: skip, kind: skip, expect: { value: 0 } },
        { id: bug, kind: bug, expect: { error: true } },
        { id: nan, kind: nan, expect: { value: 0 } },
        { id: unknown, kind: unknown, expect: { error: true } },
        { id: exotic, requires: [exotic], expect: { value: 0 } } ] }`,
    });
    const flags = ["--gaps", "gaps.json", "--report", "report.json"];
    await space.invigil(["run", "suite.yaml", ...flags, "--", "node", "adapter.mjs"]);
    const subject = (await import(space.path("lib.mjs"))).default;
    const { report } = await run({ suite: space.path("suite.yaml"), gaps: space.path("gaps.json"), subject });
    expect(printReport(report)).toBe(space.read("report.json"));
    expect(outcomesIn(report)).toEqual({
      ...{ exact: "pass", bytes: "pass", wrong: "mismatch", refuse: "pass", skip: "skip", exotic: "unclaimed" },
      ...{ talk: "pass", "fresh-state": "pass", "wrong-turn": "mismatch" },
      ...{ bug: "fault", nan: "fault", unknown: "fault" },
    });
  });

  test("answers with the changes that a handler made to its input", async () => {
    // JavaScript would reorder these names, so their written order is kept on the side.
    const { path } = workspace({
      "suite.yaml": `{ format: invigil/suite@1, name: s, kind: echo, cases: [
        { id: added, input: { b: 0, "1": 0 }, expect: { value: { a: 1, b: 0, "1": 0 } } },
        { id: replaced, input: { a: 0, "1": 0 }, expect: { value: { a: 1, "1": 0 } } } ] }`,
    });
    const subject = library((input) => Object.assign(input, { a: 1 }));
    const { report } = await run({ suite: path("suite.yaml"), subject });
    expect(outcomesIn(report)).toEqual({ added: "pass", replaced: "pass" });
  });

  test("does not take the place of a command", async () => {
    const subject = { ...library(), command: ["node", "-e", script("return say({ value: null })")] };
    await expect(run({ suite: suiteFile(numbered(1)), subject })).rejects.toThrow('has no option "kinds"');
  });

  test("loses only the case whose handler never settles", async () => {
    const subject = library((input) => (input === 1 ? never() : input));
    const { conforms, report } = await run({ suite: suiteFile(numbered(3)), subject, timeout: 1 });
    expect([conforms, outcomesIn(report)]).toEqual([false, { c0: "pass", c1: "timeout", c2: "pass" }]);
  });
});

describe("an aborted signal", () => {
  const reason = new Error("enough");
  const HANG = 'fs.writeFileSync("pid", String(process.pid)); hang();';

  test.each([
    ["lines, in a case", "lines", script(HANG)],
    ["lines, before the greeting", "lines", script("", { before: HANG })],
    ["exec", "exec", script("", { before: HANG })],
  ])("rejects with its reason and leaves no process, under %s", async (_, transport, source) => {
    const space = workspace({ "subject.cjs": source });
    const stop = new AbortController();
    const subject = { command: ["node", "subject.cjs"], cwd: space.folder, transport };
    const running = run({ suite: suiteFile(numbered(3)), subject, jobs: 1, timeout: 0, signal: stop.signal });
    await expect.poll(() => space.read("pid"), { timeout: 60_000 }).not.toBe("");
    const pid = space.read("pid");
    stop.abort(reason);
    await expect(running).rejects.toBe(reason);
    await expect.poll(() => isAlive(Number(pid)), { timeout: 5000 }).toBe(false);
    expect(space.read("pid")).toBe(pid);
  });

  test("ends the wait for a handler in this process, and no later case is asked", async () => {
    const stop = new AbortController();
    const echo = vi.fn(() => new Promise(() => setTimeout(() => stop.abort(reason))));
    const running = run({ suite: suiteFile(numbered(3)), subject: library(echo), timeout: 0, signal: stop.signal });
    await expect(running).rejects.toBe(reason);
    expect(echo).toHaveBeenCalledOnce();
  });

  test("starts nothing if it was aborted beforehand", async () => {
    const space = workspace({ "subject.cjs": script("", { before: HANG }) });
    const echo = vi.fn(() => 0);
    for (const subject of [library(echo), { command: ["node", "subject.cjs"], cwd: space.folder }]) {
      const running = run({ suite: suiteFile(numbered(1)), subject, signal: AbortSignal.abort(reason) });
      await expect(running).rejects.toBe(reason);
    }
    expect([echo.mock.calls.length, existsSync(space.path("pid"))]).toEqual([0, false]);
  });
});

describe("nativeReport", () => {
  const suite = {
    name: "native",
    kind: "echo",
    cases: () => numbered(2),
    nativeReport: (cases, answers, { info }) =>
      `${info}: ${cases.map(({ id }, at) => `${id}=${answers[at][0].value}`)}`,
  };

  test("is the suite's own text for a whole run", async () => {
    expect((await run({ suite, subject: { ...library(), info: "mine" } })).nativeReport).toBe("mine: c0=0,c1=1");
  });

  test("that cannot be built fails only a caller that reads it", async () => {
    const result = await run({ suite: { ...suite, nativeReport: () => JSON.parse("oops") }, subject: library() });
    expect({ ...result }).toMatchObject({ conforms: true });
    expect(JSON.parse(JSON.stringify(result))).toMatchObject({ conforms: true });
    expect(() => result.nativeReport).toThrow("oops");
  });

  test("is undefined without such a format, for a selection, and for a run with a problem", async () => {
    const failsAtExit = { command: ["node", "-e", script("", { after: "process.exit(3);" })] };
    const results = await Promise.all([
      run({ suite: { ...suite, nativeReport: undefined }, subject: library() }),
      run({ suite, subject: library(), case: ["c0"] }),
      run({ suite, subject: failsAtExit }),
    ]);
    expect(results.map(({ report, nativeReport }) => [report.counts.pass, nativeReport])).toEqual([
      [2, undefined],
      [1, undefined],
      [2, undefined],
    ]);
  });
});

describe("readReport()", () => {
  test("loses nothing, and refuses an altered report and any other file", async () => {
    const { report } = await run({ suite: suiteFile(numbered(1)), subject: library(() => 2n ** 64n) });
    const text = printReport(report);
    expect(text).toContain("18446744073709551616");
    const { path } = workspace({ sound: text, altered: text.replace("551616", "551617"), other: "{}" });
    expect(printReport(await readReport(path("sound")))).toBe(text);
    await expect(readReport(path("altered"))).rejects.toThrow("has been altered");
    await expect(readReport(path("other"))).rejects.toThrow("is not an Invigil report");
    await expect(readReport(path("gone"))).rejects.toThrow(InvigilError);
    await expect(readReport(path("sound"), { maxFile: 1 })).rejects.toThrow("larger than the limit");
  });
});

describe("diffReports()", () => {
  const reportOf = async (count, wrongAt, options = {}) => {
    const subject = library((input) => (input === wrongAt ? null : input));
    return (await run({ suite: suiteFile(numbered(count)), subject, ...options })).report;
  };
  const ids = (matches) => matches.map((match) => match.new.id);

  test("names what regressed and what was fixed", async () => {
    const [old, next] = [await reportOf(3, 0), await reportOf(3, 1)];
    const { regressed, changes } = diffReports(old, next);
    expect([regressed, ids(changes.regressed), ids(changes.fixed)]).toEqual([true, ["c1"], ["c0"]]);
    expect(diffReports(old, old).regressed).toBe(false);
  });

  test("counts a new case that fails only under strict", async () => {
    const [old, next] = [await reportOf(2), await reportOf(3, 2)];
    expect([false, true].map((strict) => diffReports(old, next, { strict }).regressed)).toEqual([false, true]);
  });

  test("compares unlike selections only under common", async () => {
    const [old, next] = [await reportOf(3), await reportOf(3, 0, { case: ["c1"] })];
    expect(() => diffReports(old, next)).toThrow(InvigilError);
    expect(diffReports(old, next, { common: true })).toMatchObject({ regressed: false, uncompared: 2 });
  });
});

describe("runConfig()", () => {
  const [RIGHT, WRONG] = [{ command: "node right.cjs" }, { command: "node wrong.cjs" }];
  const projectOf = (subjects) =>
    workspace({
      "invigil.json": { format: "invigil/config@1", suites: ["suite.json"], subjects, out: "out" },
      "suite.json": suiteOf(numbered(2)),
      "right.cjs": script(),
      "wrong.cjs": script("return say({ value: 0 })"),
    });
  const summaryOf = ({ runs }) => runs.map(({ report, conforms }) => [report.subject.name, conforms]);

  test("runs every subject, and writes the files that the command line writes", async () => {
    const [ours, theirs] = [0, 1].map(() => projectOf({ right: RIGHT, wrong: WRONG }));
    const [result] = await Promise.all([runConfig(ours.path("invigil.json")), theirs.invigil(["run"])]);
    expect(result).toMatchObject({ conforms: false, couldNotRun: [] });
    expect(Object.fromEntries(summaryOf(result))).toEqual({ right: true, wrong: false });
    const filesOf = ({ path, read }) => readdirSync(path("out")).map((name) => [name, read(`out/${name}`)]);
    expect(filesOf(ours)).toHaveLength(2);
    expect(filesOf(ours)).toEqual(filesOf(theirs));
  });

  test("writes nothing for a chosen subject", async () => {
    const { path } = projectOf({ right: RIGHT, wrong: WRONG });
    const result = await runConfig(path("invigil.json"), { subject: ["right"] });
    expect([result.conforms, summaryOf(result), existsSync(path("out"))]).toEqual([true, [["right", true]], false]);
  });

  test("lists a subject that won't start, runs the others, and does not conform", async () => {
    const result = await runConfig(projectOf({ gone: { command: "./gone" }, right: RIGHT }).path("invigil.json"));
    const couldNotRun = [{ suite: "suite", subject: "gone", error: expect.any(InvigilError) }];
    expect(result).toMatchObject({ conforms: false, couldNotRun });
    expect(summaryOf(result)).toEqual([["right", true]]);
  });

  test("throws for a missing config, an unknown subject, and an only subject that won't start", async () => {
    const { path } = projectOf({ gone: { command: "./gone" } });
    await expect(runConfig(path("none.yaml"))).rejects.toThrow(InvigilError);
    await expect(runConfig(path("invigil.json"), { subject: ["other"] })).rejects.toThrow('no subject "other"');
    await expect(runConfig(path("invigil.json"))).rejects.toThrow(InvigilError);
  });

  test("ends a build when its signal is aborted, and writes nothing", async () => {
    const space = projectOf({ slow: { ...RIGHT, build: "node build.cjs" }, right: RIGHT });
    space.write("build.cjs", 'require("fs").writeFileSync("pid", String(process.pid)); setTimeout(() => {}, 20_000);');
    const stop = new AbortController();
    const outcome = runConfig(space.path("invigil.json"), { signal: stop.signal }).catch((reason) => reason);
    await expect.poll(() => space.read("pid"), { timeout: 60_000 }).not.toBe("");
    stop.abort("enough");
    await expect.poll(() => isAlive(Number(space.read("pid"))), { timeout: 5000 }).toBe(false);
    expect([await outcome, existsSync(space.path("out"))]).toEqual(["enough", false]);
  });
});
