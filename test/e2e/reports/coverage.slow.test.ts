import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { parse } from "yaml";
import { outlineOfReport } from "../../../src/outputs/earlier-outputs.ts";
import { PROJECT, workspace } from "../../support/invigil.ts";
import { echo, HOSTILE, project, suiteOf } from "./project.ts";

const requirement = (id, keyword) => ({ id, text: `It ${keyword} do ${id}.` });
const MORE = {
  requirements: [
    requirement("extra", "MAY"),
    ...["both", "bare", "off", "half", "excused"].map((id) => requirement(id, "MUST")),
    requirement("soft", "SHOULD"),
  ],
  notTested: [{ requirement: "do excused", reason: "Only a reader can." }],
};
const CASES = [
  echo("a", "a", { covers: ["both", "half"] }),
  echo("b", "b", { covers: ["both"] }),
  echo("c", "c", { covers: ["off", "half"], disabled: "Not yet." }),
  echo("d", "d", { covers: ["soft"] }),
];
const space = project({ "suite.json": suiteOf(CASES, MORE) });
const coverage = (...args) => space.invigil(["coverage", "suite.json", ...args]);
const by = async (member, ...args) =>
  Object.fromEntries(
    JSON.parse((await coverage("--json", ...args)).stdout).requirements.map((each) => [each.id, each[member]]),
  );

beforeAll(() =>
  Promise.all([
    space.run("all/good.json", { env: { NAME: "good" } }),
    space.run("all/bad.json", { env: { NAME: "bad" }, twists: ["b=0", "d=0"] }),
    ...[1, 2].map((n) => space.run(`shards/${n}.json`, { flags: ["--shard", `${n}/2`] })),
    space.run("partial.json", { flags: ["--case", "a"] }),
  ]),
);

test("each requirement has a status, and each subject its worst verdict", async () => {
  expect(await by("status")).toEqual({
    extra: "uncovered",
    both: "covered",
    bare: "uncovered",
    off: "only-disabled",
    half: "covered",
    excused: "not-tested",
    soft: "covered",
  });
  expect(await by("subjects", "all")).toMatchObject({
    both: { good: "pass", bad: "fail" },
    soft: { good: "pass", bad: "advisory" },
    half: { good: "disabled" },
  });
});

test("the terminal lists the musts with no case first", async () => {
  const { stdout, status } = await coverage("all");
  expect(status).toBe(0);
  expect(stdout.match(/^ +It .*/gm).map((line) => line.trim())).toEqual([
    "It MUST do bare.",
    "It MUST do off.",
    "It MAY do extra.",
    "It MUST do excused.",
  ]);
  expect(stdout).toMatch(/must +fail +pass +both/);
  expect(stdout).toContain(
    "2 of 4 with a case (50%), 1 with none, 1 with only disabled cases, 1 not tested on purpose",
  );
});

test("--fail-under is about the musts that are meant to have a case", async () => {
  const ran = await Promise.all(["50", "50.1", "101", "most"].map((percent) => coverage("--fail-under", percent)));
  expect(ran.map(({ status }) => status)).toEqual([0, 1, 2, 2]);
});

test("a requirement passes only if all of its cases ran", async () => {
  expect(await by("subjects", "partial.json")).toMatchObject({ both: { echo: "not-run" }, soft: { echo: "not-run" } });
  expect(await by("subjects", "shards")).toMatchObject({ both: { echo: "pass" } });
});

test("a report of another suite or version is refused, and leaves no earlier page", async () => {
  space.write("changed.json", suiteOf(CASES.with(1, echo("b", "new", { covers: ["both"] })), MORE));
  space.write("other.json", suiteOf(CASES, { ...MORE, name: "other" }));
  await coverage("--html", "old.html");
  const changed = await space.invigil(["coverage", "changed.json", "all", "--html", "old.html"]);
  expect(changed).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("another version") });
  expect(existsSync(space.path("old.html"))).toBe(false);
  const other = await space.invigil(["coverage", "other.json", "all"]);
  expect(other).toMatchObject({ status: 2, stderr: expect.stringContaining('of the suite "demo", not of "other"') });
});

test("a report still serves after a citation is added", async () => {
  space.write("cited.json", suiteOf(CASES.with(1, echo("b", "b", { covers: ["bare"] })), MORE));
  expect((await space.invigil(["coverage", "cited.json", "all"])).stdout).toMatch(/must +fail +pass +bare/);
});

test("a partial report with requirements is known as partial from its start", () => {
  expect(outlineOfReport(space.path("partial.json")).selection).toEqual({ case: ["a"], total: 1 });
});

test("a requirement's text cannot act on a terminal, and the page never replaces the spec", async () => {
  const requirements = [{ prose: "spec.md" }, ...HOSTILE.map((text) => ({ id: text, text, section: text }))];
  const own = project({ "suite.json": suiteOf([echo("a")], { requirements }), "spec.md": "It MUST stay." });
  const { stdout } = await own.invigil(["coverage", "suite.json"]);
  expect(stdout).toContain("esc\\u001b[31m");
  expect(stdout).not.toMatch(/^\s*::|##\[|\u202e/m);
  expect(await own.invigil(["coverage", "suite.json", "--html", "spec.md"])).toMatchObject({ status: 2 });
  expect(own.read("spec.md")).toBe("It MUST stay.");
});

test("every MUST of the retries example has a case or a reason, and rewording one stops the suite", async () => {
  const read = (name) => readFileSync(join(PROJECT, "examples/retries", name), "utf8");
  const copy = workspace({ "suite.yaml": read("retries.suite.yaml"), "spec.md": read("spec.md") });
  expect(await copy.invigil(["coverage", "suite.yaml", "--fail-under", "100"])).toMatchObject({
    status: 0,
    stderr: "",
  });
  const written = parse(read("retries.suite.yaml"));
  const quotes = [...written.cases.flatMap(({ covers }) => covers), written.notTested[0].requirement];
  const { requirements } = JSON.parse((await copy.invigil(["coverage", "suite.yaml", "--json"])).stdout);
  expect(requirements.filter(({ level, text }) => level === "must" && !quotes.includes(text))).toEqual([]);
  copy.write("spec.md", read("spec.md").replace("at most four", "at most five"));
  expect(await copy.invigil(["list", "suite.yaml"])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^suite\.yaml:\d+:\d+ .*attempts\/stops-after-four.*at most five attempts/s),
  });
});

test("a case that has no oracle does not count for a requirement", async () => {
  const { invigil } = workspace({ "s.json": suiteOf([{ id: "a", input: 1, covers: ["both"] }], MORE) });
  expect(await invigil(["coverage", "s.json"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('has no "expect"'),
  });
});
