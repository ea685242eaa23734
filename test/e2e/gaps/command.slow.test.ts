import { chmodSync, lstatSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readGaps } from "../../../src/gaps/read.ts";
import { editGaps } from "../../../src/gaps/update/edit.ts";
import { openFile } from "../../../src/gaps/update/open-file.ts";
import { revisionOf } from "../../../src/gaps/update/revision.ts";
import { workspace } from "../../support/invigil.ts";
import { gapsOf, numbered, script, suiteOf } from "../../support/subjects.ts";

const wrongOn = (...inputs) =>
  script(`if (${JSON.stringify(inputs)}.includes(r.input)) return say({ value: "wrong" })`);

function project(cases, source, files = {}) {
  const space = workspace({ "suite.json": suiteOf(cases), "s.cjs": source, ...files });
  const call = (words, flags) =>
    space.invigil([...words, "suite.json", "--gaps", "g.json", ...flags, "--", "node", "s.cjs"]);
  return { ...space, update: (...flags) => call(["gaps", "update"], flags), run: (...flags) => call(["run"], flags) };
}

describe("a subject that may be broken", () => {
  const cases = [...numbered(1), { id: "invalid", input: "", expect: { error: true } }];

  test.each([
    ["cannot start, which looks like refusing", 'require("nosuch")', ["--transport", "exec"]],
    ["cannot start, on cases that want a refusal", 'require("nosuch")', ["--transport", "exec", "--case", "invalid"]],
    ["crashes on each selected case", "process.exit(3)", ["--transport", "exec", "--filter", "**"]],
    ["refuses the whole suite", script('return say({ error: { name: "ImportError" } })'), []],
  ])("changes nothing if it %s", async (_, source, flags) => {
    const space = project(cases, source, { "g.json": gapsOf({ cases: ["invalid"] }) });
    expect(await space.update(...flags)).toMatchObject({ status: 2, stderr: expect.stringContaining("left as it is") });
    expect(space.json("g.json")).toEqual(gapsOf({ cases: ["invalid"] }));
  });

  test("gets a warning if it scores below a constant answer, and only then", async () => {
    const same = numbered(3).map((each) => ({ ...each, expect: { value: 0 } }));
    expect(await project(same, script()).update()).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("passes 1 of 3 cases of suite, and a constant answer would pass 3"),
    });
    expect(await project(numbered(3), wrongOn(2)).update()).toMatchObject({ status: 0, stderr: "" });
  });
});

test("a file that is saved while the subject runs is left as it is", async () => {
  const typed = gapsOf({ id: "typed", cases: ["c1"] });
  const before = `fs.writeFileSync("g.json", ${JSON.stringify(JSON.stringify(typed))});`;
  const space = project(numbered(2), script("", { before }), { "g.json": gapsOf({ cases: ["c0"] }) });
  expect(await space.update()).toMatchObject({ status: 2, stderr: expect.stringContaining("was changed while") });
  expect(space.json("g.json")).toEqual(typed);
});

test.skipIf(process.platform === "win32")("a link stays a link, and a file keeps its mode", async () => {
  const space = project(numbered(2), wrongOn(1));
  symlinkSync("real.json", space.path("g.json"));
  await space.update();
  chmodSync(space.path("real.json"), 0o666);
  await space.update("--pin");
  expect([lstatSync(space.path("g.json")).isSymbolicLink(), statSync(space.path("real.json")).mode & 0o777]).toEqual([
    true,
    0o666,
  ]);
  expect(space.json("real.json").pins).toHaveLength(1);
});

test("a conversation that goes wrong and is then skipped is green after one update", async () => {
  const turns = [1, 2].map((input) => ({ input, expect: { value: input } }));
  const source = script('if (r.input === 1) return say({ value: 0 }); if (r.input === 2) return say({ skip: "todo" })');
  const space = project([...numbered(1), { id: "talk", input: 0, turns }], source);
  await space.update();
  expect((await space.run()).status).toBe(0);
});

test("ids that match no case survive the update that run advises, until they are dropped on purpose", async () => {
  const space = project(numbered(3), wrongOn(1), { "g.json": gapsOf({ cases: ["theirs/1", "theirs/2"] }) });
  const before = space.read("g.json");
  expect((await space.run()).stdout).toContain("give this suite its own. If not, run invigil gaps update.");
  expect(await space.update()).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/g.json:\d+:\d+ .*"theirs\/1".*1 more id[\s\S]*--drop-unmatched/),
  });
  expect(space.read("g.json")).toBe(before);
  expect((await space.update("--drop-unmatched")).stdout).toContain("2 unmatched ids");
  expect((await space.run()).status).toBe(0);
});

test("run explains the known failures of the cases that --case picks, however many", async () => {
  const space = project(numbered(4), wrongOn(1, 2, 3), { "g.json": gapsOf({ cases: ["c1", "c2", "c3"] }) });
  const shown = async (...flags) => (await space.run(...flags)).stdout.match(/^(?:GAP \w+|\d+ more)/gm);
  const pick = (...ids) => ids.flatMap((id) => ["--case", id]);
  expect(await shown()).toBe(null);
  expect(await shown(...pick("c1"))).toEqual(["GAP c1"]);
  expect(await shown(...pick("c0", "c1", "c2"))).toEqual(["GAP c1", "GAP c2"]);
  expect(await shown(...pick("c1", "c2", "c3"), "--show", "1")).toEqual(["GAP c1", "2 more"]);
});

test("run names refuses for a fault only where a refusal was expected", async () => {
  const cases = [...numbered(1), { id: "invalid", input: "", expect: { error: true } }];
  const space = project(cases, script('return say({ fault: "TomlError: no" })'), { "g.json": gapsOf() });
  expect((await space.run("--case", "invalid")).stdout).toContain('"refuses" in the adapter');
  expect((await space.run("--case", "c0")).stdout).not.toContain('"refuses"');
});

describe("size", () => {
  test("--max-file limits what is written as it limits what is read", async () => {
    const reason = "x".repeat(1000);
    const space = project(numbered(2), wrongOn(1), {
      "g.json": JSON.stringify(gapsOf({ suite: "other", reason, cases: ["a"] })),
    });
    const before = space.read("g.json");
    const limit = (bytes) => ["--max-file", String(bytes / 2 ** 20)];
    expect(await space.update(...limit(before.length + 10))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("--max-file"),
    });
    expect(space.read("g.json")).toBe(before);
    expect(await space.run(...limit(before.length - 10))).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/g.json.*larger than/),
    });
  });

  test("140,000 new ids are written and read back", async () => {
    const space = workspace({ "g.json": gapsOf({ id: "unexplained", reason: "Not yet explained.", cases: ["c0"] }) });
    const file = await openFile(space.path("g.json"), "suite", { isShared: false, severalSuites: false });
    const failures = Array.from({ length: 140_001 }, (_, n) => ({ id: `c${n}`, reason: "mismatch" }));
    const ids = new Map(failures.map(({ id }) => [id, {}]));
    editGaps(
      [file],
      "suite",
      revisionOf(file.gaps, { ids, passing: new Set(), stale: new Set(), failures, excused: [] }),
    );
    space.write("g.json", file.editor.bytes().toString());
    expect((await readGaps([space.path("g.json")], { name: "suite", byId: new Map() }, {}))[0].cases).toHaveLength(
      140_001,
    );
  });
});

describe("several files", () => {
  test("add up on the command line, each must exist, and a rerun names them all", async () => {
    const space = project(numbered(4), wrongOn(1, 2, 3), {
      "g.json": gapsOf({ cases: ["c1"] }),
      "more.json": gapsOf({ id: "more", cases: ["c2"] }),
    });
    const { stdout } = await space.run("--gaps", "more.json");
    expect(stdout).toMatch(/--gaps g.json --gaps more.json[\s\S]*1 pass, 1 fail, 2 gap/);
    expect(await space.update("--gaps", "typo.json", "--gaps", "more.json")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("no such file"),
    });
  });

  test("are one file if one is a link to the other", async () => {
    const config = (a, b) => ({
      format: "invigil/config@1",
      suites: ["suite.json"],
      subjects: { a: { command: "node s.cjs", gaps: a }, b: { command: "node s.cjs", gaps: b } },
    });
    const written = gapsOf({ cases: ["c1", "c2"] });
    const space = project(numbered(3), wrongOn(1), {
      "g.json": written,
      "own.yaml": config(["g.json", "a.json"], ["link.json", "b.json"]),
      "same.yaml": config("g.json", "link.json"),
    });
    symlinkSync("g.json", space.path("link.json"));
    const update = async (file) => (await space.invigil(["gaps", "update", "--config", file])).status;
    expect([await update("own.yaml"), await update("same.yaml"), space.json("g.json")]).toEqual([1, 2, written]);
    const one = await space.invigil(["gaps", "update", "--config", "same.yaml", "--subject", "a"]);
    expect([one.status, one.stderr, space.json("g.json")]).toEqual([2, expect.stringContaining("share a"), written]);
    expect((await space.update("--gaps", "link.json")).status).toBe(0);
    expect(space.json("g.json")).toMatchObject(gapsOf({ cases: ["c1"] }));
  });

  test("in a config may be shared, and a shared one is never changed", async () => {
    const subject = (name) => ({ command: `node ${name}.cjs`, gaps: ["common.json", `${name}.json`] });
    const space = workspace({
      "invigil.yaml": {
        format: "invigil/config@1",
        suites: ["suite.json"],
        subjects: { a: subject("a"), b: subject("b") },
      },
      "suite.json": suiteOf(numbered(3)),
      "common.json": gapsOf({ cases: ["c1"] }),
      "a.cjs": wrongOn(1),
      "b.cjs": wrongOn(1, 2),
    });
    expect((await space.invigil(["gaps", "update", "--pin"])).status).toBe(0);
    expect(space.json("b.json").pins.map(({ id }) => id)).toEqual(["c1", "c2"]);
    expect((await space.invigil(["run"])).status).toBe(0);
    space.write("a.cjs", script());
    expect(await space.invigil(["gaps", "update", "--subject", "a"])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/common.json:\d+:\d+ +"c1" is out of date/),
    });
    expect(space.json("common.json")).toEqual(gapsOf({ cases: ["c1"] }));
  });
});
