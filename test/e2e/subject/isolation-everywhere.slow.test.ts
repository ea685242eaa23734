import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { parse } from "yaml";
import { loadSuite, run } from "../../../dist/index.js";
import { CLI, workspace } from "../../support/invigil.ts";
import { numbered, script, suiteOf, trial } from "../../support/subjects.ts";

const moduleOf = (cases, settings = {}) => ({ name: "suite", kind: "k", cases: () => cases, ...settings });
const RESTARTING = { id: "restarts", input: 1, turns: [{ restart: true }, { input: 2, expect: { value: 2 } }] };

describe("a mistake is refused at its line", () => {
  const last = { input: 1, expect: { value: 1 } };
  test.each([
    [{ turns: [{ restart: true, input: 1 }, last] }, 'has more than "restart" in turn 1'],
    [{ turns: [last, { restart: true }] }, "ends with a restart"],
    [{ turns: [{ restart: true }, { expect: { error: true } }, last] }, "expects turn 2 to be refused"],
    [{ ...last, restart: true }, 'unknown key "restart"'],
    [{ ...last, timeout: 0 }, "timeout"],
    [{ ...last, folder: true, input: "{{foldr}}" }, "foldr"],
    [{ ...last, http: {}, input: "{{folder}}" }, "folder"],
  ])("%j", async (members, message) => {
    const space = workspace({ "suite.json": suiteOf([{ id: "a", ...members }]) });
    await expect(loadSuite(space.path("suite.json"))).rejects.toMatchObject({
      message: expect.stringContaining(message),
      place: { line: 1 },
    });
  });
});

test("an import rule binds folder and timeout, and braces in the data stay text", async () => {
  const space = workspace({
    "data.json": '[{"id":"a","text":"{{x}}","seconds":60.0},{"id":"b","text":"b"}]',
    "suite.yaml": `{ format: invigil/suite@1, name: s, kind: k, import: [{
      files: data.json, each: "/{t}", id: "\${t.id}", folder: true, timeout: "\${t.seconds?}",
      input: ["{{folder}}", "\${t.text}"], expect: { value: [true, "\${t.text}"] } }] }`,
  });
  const { cases, check } = await loadSuite(space.path("suite.yaml"));
  expect(cases.map(({ timeout }) => timeout)).toEqual([60, undefined]);
  const handler = ([path, text], { folder }) => [path === folder && existsSync(path), text];
  for (const testCase of cases) expect((await check(testCase, handler)).verdict).toBe("pass");
});

describe("in this process", () => {
  test("each attempt has an empty folder, which is then removed", async () => {
    const folders: string[] = [];
    const k = (_, { folder }) => {
      const found = readdirSync(folder);
      writeFileSync(join(folder, "file"), "");
      return [found, folders.filter(existsSync).length, folders.push(folder) > 0];
    };
    const suite = moduleOf([{ id: "a", folder: true, expect: { value: [[], 0, true] } }]);
    const { conforms } = await run({ suite, subject: { name: "s", kinds: { k } }, repeat: 2 });
    expect([conforms, folders.length, folders.filter(existsSync)]).toEqual([true, 2, []]);
  });

  test("handlers run at once, also for a case with a timeout, but not under serial", async () => {
    const overlaps = async (width, options) => {
      const running = new Set<number>();
      const most: number[] = [];
      const k = async (n) => {
        for (const each of running.add(n)) most[each] = Math.max(most[each] ?? 0, running.size);
        // Each waits until its whole group has begun, and then long enough for one too many to begin.
        await vi.waitUntil(() => most.length >= n - (n % width) + width, { interval: 1, timeout: 10_000 });
        await pause(5);
        return running.delete(n) && n;
      };
      const suite = moduleOf(numbered(6).map((each, at) => (at === 3 ? { ...each, timeout: 60 } : each)));
      const { conforms } = await run({ suite, subject: { name: "s", kinds: { k }, concurrency: 3 }, ...options });
      return conforms && most;
    };
    expect(await overlaps(3, {})).toEqual([3, 3, 3, 3, 3, 3]);
    expect(await overlaps(1, { isolate: "serial" })).toEqual([1, 1, 1, 1, 1, 1]);
  });

  test.each([
    ["waits", () => new Promise(() => {})],
    ["blocks", () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 40) && 1],
  ])("check() holds a handler that %s to its case's timeout", async (_, handler) => {
    const { cases, check } = await loadSuite(moduleOf([{ id: "a", timeout: 0.02, expect: { value: 1 } }]));
    await expect(check(cases[0], handler)).rejects.toThrow("timed out");
  });

  test("a restart and isolate: process are refused", async () => {
    const subject = { name: "s", kinds: { k: (n) => n } };
    const { cases, check } = await loadSuite(moduleOf([RESTARTING]));
    const message = 'case "restarts" has a restart, which a subject in this process cannot do';
    await expect(check(cases[0], subject.kinds.k)).rejects.toThrow(message);
    await expect(run({ suite: moduleOf([RESTARTING]), subject })).rejects.toThrow(message);
    const suite = moduleOf(numbered(1), { isolate: "process" });
    await expect(run({ suite, subject })).rejects.toThrow("cannot give each case a fresh process");
    expect((await run({ suite, subject, isolate: "serial" })).conforms).toBe(true);
  });
});

test("among concurrent handlers, only the cases that crash or hang alone are blamed", async () => {
  const space = workspace({
    "suite.json": suiteOf(numbered(12).map((each) => ({ ...each, folder: true }))),
    "adapter.js": `import { serve } from "invigil/adapter";
      serve({ name: "a", concurrency: 6, kinds: { echo: async (n) => {
        await new Promise((done) => setTimeout(done, n === 9 ? 1e6 : n === 4 ? 1 : 20));
        return n === 4 ? process.exit(3) : n;
      } } });`,
  });
  await space.invigil([
    "run",
    "suite.json",
    "--timeout",
    "1",
    "--report",
    "r.json",
    "--",
    "node",
    CLI,
    "serve",
    "adapter.js",
  ]);
  const { results, problems } = space.json("r.json");
  const failed = results.flatMap(({ id, reason }) => (reason ? `${id} ${reason}` : []));
  expect([failed, problems]).toEqual([["c4 crash", "c9 timeout"], []]);
});

test("a run that ends early starts no further process, reports nothing more, and leaves no folder", async () => {
  const space = workspace({ "subject.cjs": script(`fs.appendFileSync("folders", r.folder + "\\n");`) });
  let calls = 0;
  const onProgress = () => {
    if (++calls === 2) throw new Error("enough");
  };
  const suite = moduleOf(numbered(50).map((each) => ({ ...each, folder: true })));
  const subject = { command: ["node", "subject.cjs"], cwd: space.folder };
  await expect(run({ suite, subject, isolate: "process", jobs: 3, onProgress })).rejects.toThrow("enough");
  await pause(50);
  const folders = space.read("folders").trim().split("\n");
  expect([calls, folders.length < 6, folders.filter(existsSync)]).toEqual([2, true, []]);
});

test("shards of a suite with restarts and folders merge into the report of a whole run", async () => {
  const cases = [
    RESTARTING,
    { id: "wrong", folder: true, input: "{{folder}}/x", expect: { value: 1 } },
    ...numbered(2),
  ];
  const whole = await trial(cases, script(), ["--jobs", "3", "--repeat", "2"]);
  const shard = (n) =>
    whole.invigil(["run", "suite.json", "--shard", `${n}/2`, "--report", `${n}.json`, "--", "node", "subject.cjs"]);
  await Promise.all([shard(1), shard(2)]);
  await whole.invigil(["merge", "1.json", "2.json", "--out", "merged.json"]);
  expect([whole.notPassed, whole.read("merged.json")]).toEqual([{ wrong: "mismatch" }, whole.read("report.json")]);
});

describe("other commands", () => {
  const HEAD = "format: invigil/suite@1\nname: s\nkind: k\ncases:\n";
  const SUBJECT = ["--", "node", "subject.cjs"];

  test("record passes over a restart, and writes {{folder}} for the path", async () => {
    const space = workspace({
      "suite.yaml": `${HEAD}  - { id: a, input: 1, turns: [{ restart: true }, { input: 2 }] }
  - { id: b, folder: true, input: 1, turns: [{ restart: true }, { input: "{{folder}}/x" }] }\n`,
      "subject.cjs": script(),
    });
    expect(await space.invigil(["record", "suite.yaml", ...SUBJECT])).toMatchObject({ status: 0 });
    expect(parse(space.read("suite.yaml")).cases.map(({ turns }) => turns)).toEqual(
      [2, "{{folder}}/x"].map((input) => [{ restart: true }, { input, expect: { value: input } }]),
    );
  });

  test("record writes no path that only the subject's command was given", async () => {
    const text = `${HEAD}  - { id: a, input: 1 }\n  - { id: b, input: 1, http: { requests: [] } }\n`;
    const space = workspace({ "suite.yaml": text, "subject.cjs": script("return say({ value: process.argv[2] });") });
    const { output } = await space.invigil(["record", "suite.yaml", ...SUBJECT, "{{folder}}"]);
    expect([space.read("suite.yaml"), output]).toEqual([text, expect.stringContaining("folder: true")]);
  });

  test("audit and compare say which cases they leave out", async () => {
    const cases = [RESTARTING, { id: "f", folder: true, input: 1, expect: { value: 3 } }, ...numbered(2)];
    const space = workspace({ "suite.json": suiteOf(cases), "subject.cjs": script() });
    expect((await space.invigil(["audit", "suite.json"])).output).toContain('sought in 1 case with "http", "folder"');
    const twice = ["--subject", "node subject.cjs", "--subject", "node ./subject.cjs"];
    const compared = await space.invigil(["compare", "suite.json", "--cases", "5", ...twice]);
    expect(compared).toMatchObject({ status: 0, output: expect.stringContaining("leaves out 2 cases") });
  });

  test("show --request opens the conversation again after a restart", async () => {
    const space = workspace({ "suite.json": suiteOf([RESTARTING]) });
    expect((await space.invigil(["show", "suite.json", "restarts", "--request"])).stdout).toBe(
      '{"id":1,"kind":"echo","input":1,"conversation":1}\n{"id":3,"kind":"echo","input":2,"conversation":3,"last":true}\n',
    );
  });

  test("doctor gives a folder to a command that names one", async () => {
    const space = workspace({ "subject.cjs": script("", { before: "fs.readdirSync(process.argv[2]);" }) });
    expect((await space.invigil(["doctor", ...SUBJECT, "{{folder}}"])).stdout).toMatch(/ok +greeting/);
  });
});
