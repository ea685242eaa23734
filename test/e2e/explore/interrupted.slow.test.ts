import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { subjectSource, suiteOf } from "./subjects.ts";

const TEXTS = ["hello world", "one, two", "x = 12"].map((input, at) => ({ id: `c${at}`, input }));
const nap = (ms) => `Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ${ms})`;
const FS = 'import * as fs from "node:fs";';

function compare(answer, flags) {
  const space = workspace({
    "s.json": suiteOf(TEXTS),
    "a.mjs": subjectSource("(input) => input", { name: "old" }),
    "b.mjs": FS + subjectSource(answer, { name: "port" }),
  });
  const subjects = ["--subject", "node a.mjs", "--subject", "node b.mjs"];
  const running = space.invigil(["compare", "s.json", ...subjects, "--seed", "1", "--jobs", "1", ...flags]);
  const interrupt = async (signal = "SIGINT") => {
    await expect.poll(() => existsSync(space.path("stuck")), { timeout: 60_000 }).toBe(true);
    running.child.kill(signal);
    return running;
  };
  return { space, running, interrupt };
}

/** It never gets past this request, in any process. */
const stuckAt = (id, value) =>
  `(input, _, { id }) => { if (id >= ${id}) { fs.writeFileSync("stuck", ""); ${nap(1e6)}; } return ${value}; }`;

test.each([
  ["SIGINT", 130, []],
  ["SIGTERM", 143, ["--only-new"]],
])("%s in the search keeps what was found", async (signal, status, flags) => {
  const { space, interrupt } = compare(stuckAt(300, "input.trim()"), ["--timeout", "0", "--out", "f.json", ...flags]);
  const outcome = await interrupt(signal);
  expect([outcome.status, outcome.stderr]).toEqual([status, expect.not.stringContaining("abort")]);
  expect(outcome.stdout).toContain("it was interrupted");
  expect(outcome.stdout).not.toContain("crashed");
  const inputs = space.json("f.json").cases.map(({ input }) => input);
  expect([inputs.length > 0, inputs.filter((input) => input === input.trim())]).toEqual([true, []]);
});

test("an interrupt in the shrinking keeps the inputs as they are, and --add takes none of them", async () => {
  const { space, interrupt } = compare(stuckAt(104, "input.trim()"), ["--timeout", "0", "--cases", "100", "--json"]);
  const { stopped, causes } = JSON.parse((await interrupt()).stdout);
  expect([stopped, causes[0].minimal[0].caveat]).toEqual(["interrupted", "cut-short"]);
  const adding = compare(stuckAt(104, "input.trim()"), ["--timeout", "0", "--cases", "100", "--add"]);
  expect((await adding.interrupt()).stdout).toContain("Added 0 cases");
  expect(adding.space.read("s.json")).toBe(space.read("s.json"));
});

test("an interrupted run that found nothing does not pass", async () => {
  const { status, stdout } = await compare(stuckAt(1, "input"), ["--timeout", "0", "--only-new"]).interrupt();
  expect([status, stdout]).toEqual([130, expect.stringContaining("it was interrupted")]);
});

test("a slow input is named", async () => {
  const answer = `(input) => { if (input === "one, two") ${nap(1000)}; return input; }`;
  const { status, stderr } = await compare(answer, ["--cases", "20"]).running;
  expect(status).toBe(0);
  expect(stderr).toMatch(/port took \d+\.\d s for the case "c1", an input of 10 characters: "one, two"/);
});

test("an interrupt ends a comparison whose judge takes long for each input", async () => {
  const space = workspace({
    "s.mjs": `${FS} export default { name: "trial", kind: "k",
      cases: () => Array.from({ length: 1000 }, (_, input) => ({ id: "c" + input, input, expect: { value: input } })),
      judge() { fs.writeFileSync("stuck", ""); ${nap(1500)}; return false; } };`,
    "a.mjs": subjectSource("(input) => input"),
    "b.mjs": subjectSource("(input) => [input]"),
  });
  const running = space.invigil(["compare", "s.mjs", "--subject", "node a.mjs", "--subject", "node b.mjs", "--json"]);
  await expect.poll(() => existsSync(space.path("stuck")), { timeout: 60_000 }).toBe(true);
  running.child.kill("SIGINT");
  const { status, stdout } = await running;
  expect([status, JSON.parse(stdout).causes.length > 0]).toEqual([130, true]);
});

test("a kind that keeps timing out is given up, and the others are still searched", async () => {
  const space = workspace({
    "s.json": suiteOf([...TEXTS, { id: "n", kind: "count", input: 5, timeout: 1 }]),
    "a.mjs": subjectSource(
      `(input, _, { kind }) => { if (kind === "count" && input !== 5) ${nap(1e6)}; return input; }`,
    ),
  });
  const flags = ["--subject", "node a.mjs", "--subject", "node a.mjs", "--seed", "1", "--cases", "300", "--json"];
  const { status, stdout, stderr } = await space.invigil(["compare", "s.json", ...flags, "--only-new"]);
  const { stopped, timedOutKinds, counts } = JSON.parse(stdout);
  expect([stopped, timedOutKinds, counts.values > 100]).toEqual([undefined, ["count"], true]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("too many timeouts")]);
}, 120_000);
