import { existsSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { PROJECT, workspace } from "../../support/invigil.ts";
import { ECHO, script } from "../../support/subjects.ts";

async function runModule(members, source = script(), flags = []) {
  const space = workspace({
    "suite.mjs": `import { defineSuite, InvigilError } from "invigil";\nexport default defineSuite({ name: "m", kind: "k",\n${members} });`,
    "subject.cjs": source,
  });
  const run = await space.invigil(["run", "suite.mjs", "--report", "r.json", ...flags, "--", "node", "subject.cjs"]);
  return { ...run, ...space, results: run.status === 2 ? [] : space.json("r.json").results };
}

const ONE = 'cases: () => [{ id: "a", input: 1, expect: { value: 1 } }]';

test("the manual's TypeScript module runs, where Invigil is not installed", async () => {
  const [, module] = /```ts\n(.*?)```/s.exec(readFileSync(`${PROJECT}/docs/reference/suite-modules.md`, "utf8"));
  const dice = '[\n{"name": "d6", "sides": 6},\n{"name": "d2", "sides": 2}]';
  const space = workspace({
    "ranges.suite.ts": module,
    "data/dice.json": dice,
    "subject.cjs": script("return say({ value: 4 })"),
  });
  const run = await space.invigil(["run", "ranges.suite.ts", "--root", "data", "--", "node", "subject.cjs"]);
  expect(run.stdout).toMatch(/FAIL d2[\s\S]*data\/dice.json:3:1[\s\S]*not between 1 and 2[\s\S]*1 pass, 1 fail/);
});

test("bigints and bytes reach the wire", async () => {
  const cases =
    'cases: () => [{ id: "a", input: 2n ** 70n, expect: { any: true } }, { id: "b", input: Uint8Array.of(255), expect: { any: true } }]';
  const { results } = await runModule(cases, script("return say({ value: line })"));
  expect(results.map(({ answer }) => answer.value)).toEqual([
    expect.stringContaining('"input":1180591620717411303424}'),
    expect.stringContaining('"inputBase64":"/w=="'),
  ]);
});

test.each([
  ["process.exit(7)", "crash"],
  ['return say({ skip: "x" })', "skip"],
])("a judge that passes everything cannot pass %s", async (body, reason) => {
  expect((await runModule(`${ONE}, judge: () => true`, script(body))).results[0]).toMatchObject({
    verdict: "fail",
    reason,
  });
});

test.each([
  [`${ONE}, judge() {}`, "the suite's judge returned undefined"],
  [`${ONE}, async judge() { return true; }`, "the suite's judge returned [object Promise]"],
  [`${ONE}, judge() { throw new Error("oops"); }`, `the suite's judge threw "oops", on case "a"`],
  [`${ONE}, jugde() {}`, 'Did you mean "judge"?'],
  ["cases() { return null.length; }", /^suite.mjs:3:\d+ +its cases cannot be listed: Cannot read/],
  ['cases() { throw new InvigilError("bad data", { place: { file: "x.json", line: 4 } }); }', /^x.json:4 +bad data/],
  ['cases: () => [{ id: "a", input: NaN, expect: { any: true } }]', 'JSON cannot hold NaN (at /input) in case "a"'],
  ['cases: () => [{ id: "a", expect: { value: undefined } }]', "must hold exactly one oracle"],
  ['cases: (root, { bytes }) => bytes("..")', "lies outside the suite's folder"],
  ["cases: () => []", "the suite has no cases"],
  ["cases() { process.exit(0); }", "ended before it was finished"],
  ["cases: () => new Promise(() => {})", "ended before it was finished"],
  ["cases( {", "cannot be loaded"],
])("a faulty module exits 2: %s", async (members, message) => {
  const run = await runModule(members);
  expect([run.status, run.stderr]).toEqual([
    2,
    typeof message === "string" ? expect.stringContaining(message) : expect.stringMatching(message),
  ]);
  expect(run.stderr).not.toMatch(/\n +at .*:\d+:\d+/);
});

test("allowed skips give gap for their own case only, and never go stale", async () => {
  const members = `cases: () => ["a", "b", "c"].map((id) => ({ id, input: id, expect: { value: id } })),
    allowedSkips: ({ id }) => (id === "b" ? [] : [{ id: "later", reason: "Optional." }])`;
  const run = await runModule(members, script('if (r.input !== "c") return say({ skip: "later" })'));
  expect(run.results.map(({ verdict }) => verdict)).toEqual(["gap", "fail", "pass"]);
  expect(run.json("r.json").gaps).toEqual([{ id: "later", reason: "Optional." }]);
});

test("a dialect has its own wire, files and environment, and time to start", async () => {
  const members = `${ONE}, dialect: () => ({
    files: { "data/n": "1" }, env: (folder) => ({ DATA: folder }),
    encode: (id) => ({ id: String(id), read: "data/n" }), decode: ({ got }) => ({ type: "value", value: got }) })`;
  const source = `setTimeout(() => require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
    const { id, read } = JSON.parse(line);
    console.log(JSON.stringify({ id, got: +require("node:fs").readFileSync(process.env.DATA + "/" + read, "utf8") }));
  }), 1500)`;
  expect((await runModule(members, source, ["--timeout", "1"])).status).toBe(0);
  expect((await runModule(members, 'console.error("no such module"); process.exit(1)')).stderr).toMatch(
    /before it was sent any case\n +no such module/,
  );
});

test("a native report is written for a whole run only", async () => {
  const members = `${ONE}, nativeReport: (cases, answers, { info }) => [cases[0].id, answers[0][0].value, info].join(),
    isNativeReport: (text) => text.startsWith("a,")`;
  const source = script("", { greeting: { info: "profile" } });
  expect((await runModule(members, source, ["--native-report", "n.txt"])).read("n.txt")).toBe("a,1,profile");
  expect(await runModule(members, source, ["--native-report", "n.txt", "--case", "a"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("whole suite"),
  });
  const unsound = await runModule(members, source, ["--native-report", "n.txt"]);
  unsound.write("subject.cjs", script("", { after: "process.exit(3)" }));
  const { status } = await unsound.invigil([
    "run",
    "suite.mjs",
    "--native-report",
    "n.txt",
    "--",
    "node",
    "subject.cjs",
  ]);
  expect([status, existsSync(unsound.path("n.txt"))]).toEqual([1, false]);
  expect((await runModule(ONE, source, ["--native-report", "n.txt"])).stderr).toContain("no report format of its own");
});

test("a module's own copy of the package knows the command line's exact values", async () => {
  const space = workspace({
    "suite.mjs": `import { isNumber, printJson } from "${PROJECT}dist/index.js";
      export default { name: "m", kind: "k", cases: () => [{ id: "a", expect: { any: true } }],
        judge: (_, [{ value }]) => isNumber(value.b) && printJson(value) === '{"b":1.0,"2":0}' };`,
    "subject.cjs": script(`write('{"id":' + r.id + ',"value":{"b":1.0,"2":0}}\\n'); return true`),
  });
  expect((await space.invigil(["run", "suite.mjs", "--", "node", "subject.cjs"])).status).toBe(0);
});

test("check() names the choices where a discriminated union knows no such one", async () => {
  const space = workspace({
    "data.json": '[\n{"type": "triangle"}]',
    "suite.mjs": `import * as z from ${JSON.stringify(pathToFileURL(`${PROJECT}/node_modules/zod/mini/index.js`))};
      const shape = z.discriminatedUnion("type", ["disc", "square"].map((type) => z.object({ type: z.literal(type) })));
      export default { name: "m", cases: async (_, { read, check }) => check(await read("data.json"), z.array(shape)) };`,
  });
  const { status, stderr } = await space.invigil(["list", "suite.mjs"]);
  expect(status).toBe(2);
  expect(stderr).toMatch(/data\.json:2:\d+ {2}"type" is "triangle", but must be "disc" or "square"/);
});

test("a judge that changes its case does not change the digests", async () => {
  const module = `export default {
    name: "sorted",
    kind: "echo",
    cases: () => Array.from({ length: 3000 }, (_, at) => ({ id: "c" + at, input: [1], expect: { value: [at, 1] } })),
    judge(testCase) {
      if (process.env.SORT) testCase.expect.value.reverse();
      return true;
    },
  };`;
  const { invigil, json } = workspace({ "s.suite.mjs": module, "echo.cjs": ECHO });
  const digests = [];
  for (const SORT of ["", "1"]) {
    await invigil(["run", "s.suite.mjs", "--report", "r.json", "--", "node", "echo.cjs"], { env: { SORT } });
    digests.push([json("r.json").suite.digest, json("r.json").results.map((result) => result.case)]);
  }
  expect(digests[1]).toEqual(digests[0]);
});
