import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { numbered, script, suiteOf } from "../../support/subjects.ts";

const RUN = ["--", "node", "a.cjs"];
const COMPARE = ["compare", "s.json", "--subject", "node a.cjs", "--subject", "node b.cjs", "--cases", "20"];

async function project() {
  const space = workspace({
    "s.json": suiteOf([...numbered(2), { id: "f", source: { path: "fixture.json" }, expect: { value: 1 } }]),
    "fixture.json": "1",
    "table.json": "{}",
    "other.yaml": "# Mine.\nformat: invigil/suite@1\nname: other",
    "a.cjs": script(),
    "b.cjs": script("return say({ value: 0 })"),
    "refuser.cjs": script('return say({ error: { name: "ImportError" } })'),
  });
  symlinkSync(space.path("s.json"), space.path("link.json"));
  await space.invigil(["run", "s.json", "--report", "r.json", ...RUN]);
  return space;
}

test.each([
  ["s.json", ["run", "s.json", "--report", "link.json", ...RUN]],
  ["fixture.json", ["run", "s.json", "--report", "fixture.json", ...RUN]],
  ["a.cjs", ["run", "s.json", "--junit", "a.cjs", ...RUN]],
  ["other.yaml", ["render", "r.json", "--html", "other.yaml"]],
  ["r.json", ["run", "s.json", "--html", "r.json", ...RUN]],
  ["table.json", [...COMPARE, "--subject", "node b.cjs table.json", "--out", "table.json"]],
  ["r.json", [...COMPARE, "--out", "r.json"]],
])("%s survives %j", async (file, args) => {
  const space = await project();
  const before = space.read(file);
  const { status, stderr } = await space.invigil(args);
  expect([status, stderr, space.read(file)]).toEqual([2, expect.stringContaining("overwritten"), before]);
});

test("a report replaces a report, and compare keeps the suite that it replaces", async () => {
  const space = await project();
  expect((await space.invigil(["run", "s.json", "--report", "r.json", ...RUN])).status).toBe(0);
  const before = space.read("other.yaml");
  await space.invigil([...COMPARE, "--out", "other.yaml"]);
  expect([space.read("other.yaml.bak"), space.read("other.yaml")]).toEqual([
    before,
    expect.stringContaining("disagreements"),
  ]);
});

test("each view replaces an earlier one of its kind", async () => {
  const space = await project();
  const args = ["run", "s.json", "--junit", "j.xml", "--markdown", "m.md", "--html", "p.html", "--"];
  const views = () => ["j.xml", "m.md", "p.html"].map((file) => space.read(file));
  const seen = [];
  for (const [subject, status] of [
    ["a.cjs", 0],
    ["gone.cjs", 2],
    ["a.cjs", 0],
  ] as const) {
    expect((await space.invigil([...args, "node", subject])).status).toBe(status);
    seen.push(views().map((text) => text.includes("gone.cjs")));
  }
  expect(seen).toEqual([false, true, false].map((names) => [names, names, names]));
});

test("a native report replaces only a file that its suite recognises", async () => {
  const space = await project();
  const module = (more) =>
    `export default { name: "m", kind: "k", cases: () => ${JSON.stringify(numbered(1))}, nativeReport: () => "native", ${more} }`;
  space.write("knows.mjs", module('isNativeReport: (text) => text === "native"'));
  space.write("plain.mjs", module(""));
  space.write("notes", "Mine.");
  const run = async (suite) => (await space.invigil(["run", suite, "--native-report", "notes", ...RUN])).status;
  expect([await run("knows.mjs"), space.read("notes")]).toEqual([2, "Mine."]);
  expect([await run("plain.mjs"), space.read("notes")]).toEqual([2, "Mine."]);
  space.write("notes", "");
  expect([await run("plain.mjs"), space.read("notes")]).toEqual([0, "native"]);
  expect(await run("knows.mjs")).toBe(0);
});

test("compare and record point out a subject that is simply broken", async () => {
  const space = await project();
  const twice = ["--subject", "node refuser.cjs", "--subject", "node ./refuser.cjs"];
  expect((await space.invigil(["compare", "s.json", ...twice, "--cases", "20"])).stderr).toContain(
    "never gave a value",
  );
  space.write("dead.cjs", script("process.exit(3)"));
  expect(await space.invigil(["record", "s.json", "--", "node", "dead.cjs"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("crashed"),
  });
  expect((await space.invigil(["record", "s.json", "--update", "--", "node", "refuser.cjs"])).stderr).toContain(
    "never gave a value",
  );
});

test.each([
  [["--inputs", "more.jsonl"], /--inputs.*one file/],
  [["--filter", "c*"], /--inputs.*selection/],
])("record drops no input in silence for %j", async (flags, message) => {
  const space = await project();
  space.write("in.jsonl", "7\n");
  space.write("more.jsonl", "8\n");
  const { status, stderr } = await space.invigil(["record", "s.json", "--inputs", "in.jsonl", ...flags, ...RUN]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test("diff says when its reports are of different suites", async () => {
  const space = await project();
  space.write("t.json", suiteOf(numbered(2), { name: "t" }));
  await space.invigil(["run", "t.json", "--report", "t-report.json", ...RUN]);
  expect((await space.invigil(["diff", "r.json", "t-report.json"])).stderr).toContain("reports of different suites");
});
