// Large suites, answers and reports, with a heap that could not hold them.
import { appendFileSync, readdirSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { temporaryIn, workspace } from "../../support/invigil.ts";
import { script } from "../../support/subjects.ts";

const heap = (mebibytes) => ({ env: { NODE_OPTIONS: `--max-old-space-size=${mebibytes}` } });
const range = (length, make) => Array.from({ length }, (_, n) => make(n));
const inline = (cases) => JSON.stringify({ format: "invigil/suite@1", name: "s", cases, kind: "k" });
const echoes = (count) => range(count, (n) => ({ id: `c${n}`, input: n, expect: { value: n } }));
const SUBJECT = ["--", "node", "subject.cjs"];

test("280,000 cases in one JSON file fit in 64 MiB", async () => {
  const project = workspace({ "s.json": inline(echoes(280_000)), "subject.cjs": script() });
  const run = await project.invigil(["run", "s.json", ...SUBJECT], heap(64));
  expect(run).toMatchObject({ status: 0, stdout: expect.stringContaining("280,000 pass") });
});

test("a suite that cannot fit gets exit 2 and a remedy", async () => {
  const project = workspace({ "s.json": inline(echoes(1_000_000)), "subject.cjs": script() });
  const run = await project.invigil(["run", "s.json", ...SUBJECT], heap(48));
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining("NODE_OPTIONS=--max-old-space-size=192") });
});

test.each([
  ["a stream", 'files: data.jsonl, each: "/{t}", input: "${t}"'],
  ["many files", 'files: "*.txt", input: "${file.text}"'],
])("so do a few large cases from %s", async (_, rule) => {
  const texts = range(300, (n) => `${n}`.padEnd(250_000, "x"));
  const project = workspace({
    "data.jsonl": texts.map((text) => `"${text}"\n`).join(""),
    ...Object.fromEntries(texts.map((text, n) => [`${n}.txt`, text])),
    "s.yaml": `{ format: invigil/suite@1, name: s, kind: k, import: [{ ${rule}, expect: { value: 0 } }] }`,
  });
  const audit = await project.invigil(["audit", "s.yaml"], heap(64));
  expect(audit).toMatchObject({ status: 2, stderr: expect.stringContaining("NODE_OPTIONS=--max-old-space-size=256") });
});

test("a conversation whose answers no string could hold gets exit 2 and a remedy", async () => {
  const turns = range(18, (n) => ({ input: n, expect: { value: n } }));
  const project = workspace({
    "s.json": inline([{ id: "c", input: 0, turns }]),
    "subject.cjs": script('return say({ value: "x".repeat(30e6) });'),
  });
  const run = await project.invigil(["run", "s.json", ...SUBJECT]);
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining("lower --max-line") });
});

test("a JSON file that is too large to hold gives the same report, places and errors as when it is held", async () => {
  const cases = [
    ...echoes(60_000),
    { id: 1.5, source: { path: "input.json" }, expect: { matches: { a: 2 } }, compare: { normalize: ["trim"] } },
    { id: "same", input: 7, expect: { sameAs: "c7" } },
    { id: "off", disabled: "Not yet." },
  ];
  const text = inline(cases).replaceAll('{"id"', '\n  {"id"');
  const project = workspace({ "s.json": text, "input.json": { a: 1 }, "subject.cjs": script() });
  const outputs = async (options) => {
    project.write("s.json", text);
    const { status, stdout } = await project.invigil(["run", "s.json", "--report", "r.json", ...SUBJECT], options);
    const errors = [];
    for (const [right, wrong] of [
      ['"sameAs"', '"sameas"'],
      ['"c7"}', '"c"}'],
      ['"off"', '"c5"'],
      ['"Not yet."', "Not"],
    ]) {
      project.write("s.json", text.replace(right, wrong));
      errors.push((await project.invigil(["list", "s.json"], options)).stderr);
    }
    return { status, stdout, report: project.json("r.json").digest, errors };
  };
  const held = await outputs({});
  expect(held).toMatchObject({ status: 1, errors: range(4, () => expect.stringMatching(/^s\.json:6000\d:\d+ /)) });
  expect(await outputs(heap(64))).toEqual(held);
});

test("a line that no string could hold is refused at its place", async () => {
  const project = workspace({
    "data.jsonl": '1\n"',
    "s.yaml": `{ format: invigil/suite@1, name: s, kind: k, import: [{ files: data.jsonl, each: "/{t}", input: "\${t}", expect: { value: 0 } }] }`,
  });
  for (let n = 0; n < 6; n++) appendFileSync(project.path("data.jsonl"), Buffer.alloc(1e8, "x"));
  expect((await project.invigil(["list", "s.yaml"])).stderr).toMatch(/^data\.jsonl:2 +a line is longer than the limit/);
});

test("19 wrong answers of 30 MB give exit 1 and a report that verifies", async () => {
  const subject = script('if (r.input < 19) return say({ value: "x".repeat(30e6) });');
  const project = workspace({ "s.json": inline(echoes(100)), "subject.cjs": subject });
  const run = await project.invigil(["run", "s.json", "--show", "1", "--report", "r.json", ...SUBJECT], heap(512));
  expect(run).toMatchObject({ status: 1, stdout: expect.stringContaining("81 pass, 19 fail") });
  expect(statSync(project.path("r.json")).size).toBeGreaterThan(19 * 30e6);
  expect(await project.invigil(["verify", "r.json"], heap(512))).toMatchObject({ status: 0 });
});

test("imported cases that all fail are run, merged, compared and shown without being held", async () => {
  const text = "x".repeat(4000);
  const project = workspace({
    "data.jsonl": range(20_000, (n) => `${JSON.stringify({ id: `g${n % 5}/c${n}`, text })}\n`).join(""),
    "s.yaml": `{ format: invigil/suite@1, name: s, kind: k, import: [{ files: data.jsonl, each: "/{t}", id: "\${t.id}", input: "\${t.text}", expect: { value: 0 } }] }`,
    "subject.cjs": script(),
    "tmp/.keep": "",
  });
  const small = (...args) => project.invigil(args, { env: { ...heap(64).env, ...temporaryIn(project.path("tmp")) } });
  const whole = await small(
    "run",
    "s.yaml",
    "--report",
    "r.json",
    "--junit",
    "r.xml",
    "--markdown",
    "r.md",
    ...SUBJECT,
  );
  expect(whole).toMatchObject({ status: 1, stdout: expect.stringContaining("20,000  wrong value") });
  expect(project.read("r.xml").match(/<failure /g)).toHaveLength(20_000);
  for (const shard of ["1/2", "2/2"]) await small("run", "s.yaml", "--shard", shard, "--out", "shards", ...SUBJECT);
  expect(await small("merge", "shards", "--out", "merged.json")).toMatchObject({ status: 0 });
  expect(project.read("merged.json") === project.read("r.json")).toBe(true);
  expect(await small("verify", "r.json", "--suite", "s.yaml")).toMatchObject({ status: 0 });
  expect(await small("diff", "r.json", "merged.json")).toMatchObject({ status: 0 });
  expect((await small("render", "r.json", "--suite", "s.yaml")).stdout).toContain("data.jsonl:1:1");
  expect(readdirSync(project.path("tmp"))).toEqual([".keep"]);
});
