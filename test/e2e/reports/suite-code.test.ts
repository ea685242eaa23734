import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { diffReports, run } from "../../../src/api/library.ts";
import { contentOf } from "../../../src/render/page/content.ts";
import type { Match } from "../../../src/report/match.ts";
import { codeDigest } from "../../../src/suite/code.ts";
import { load } from "../../../src/suite/load.ts";
import { workspace } from "../../support/invigil.ts";
import { project } from "./project.ts";

const moduleWith = (members, head = "") => `${head}
export default {
  name: "demo",
  kind: "echo",
  cases: () => ["a", "b", "c"].map((id) => ({ id, input: id, expect: { value: id } })),
  ${members}
};`;
const JUDGED = moduleWith("judge: (_, [{ value }]) => accepts(value)", 'import { accepts } from "./rule.mjs";');
const rule = (letters) => `export const accepts = (value) => "${letters}".includes(value);`;

describe("when a file that the judge imports changes", async () => {
  const space = project({ "suite.mjs": JUDGED, "rule.mjs": rule("ab") });
  const run = (file, more = {}) => space.run(file, { suite: "suite.mjs", ...more });
  await Promise.all([run("old.json"), run("1.json", { flags: ["--shard", "1/2"] })]);
  space.write("rule.mjs", rule("ac"));
  await Promise.all([
    run("new.json"),
    run("2.json", { flags: ["--shard", "2/2"] }),
    run("broken.json", { twists: ['a="x"'] }),
  ]);
  const changesTo = async (file) => {
    const { stdout, status } = await space.invigil(["diff", "old.json", file, "--format", "json"]);
    const [{ subject, suite }] = JSON.parse(stdout).diffs;
    const lists = Object.entries<Match[]>({ ...subject, ...suite }).filter(([, list]) => list.length > 0);
    return {
      status,
      ...Object.fromEntries(lists.map(([name, list]) => [name, list.map((match) => match.new.id)])),
    };
  };

  test("diff lays the new verdicts to the suite", async () => {
    expect(await changesTo("new.json")).toEqual({ status: 0, changed: ["b", "c"] });
    const strict = await space.invigil(["diff", "old.json", "new.json", "--strict"]);
    expect([strict.status, strict.stdout]).toEqual([1, expect.stringContaining("The suite's code differs")]);
  });

  test("diff still sees what the subject broke meanwhile", async () => {
    expect(await changesTo("broken.json")).toEqual({ status: 1, regressed: ["a"], changed: ["b", "c"] });
  });

  test("verify rejects the other judge's report", async () => {
    const { status, stdout } = await space.invigil(["verify", "old.json", "new.json", "--suite", "suite.mjs"]);
    expect([status, stdout]).toEqual([1, expect.stringMatching(/✗ old.json .*judged by other code.*\n✓ new.json/)]);
  });

  test("merge refuses the shards of two judges", async () => {
    const { status, stderr } = await space.invigil(["merge", "1.json", "2.json", "--out", "all.json"]);
    expect([status, stderr]).toEqual([2, expect.stringContaining("the digest of its suite's code is")]);
  });

  test("a report without the code's digest verifies, and diff finds no change in it", async () => {
    space.forge("new.json", "bare.json", (report) => delete report.suite.code);
    expect(await space.invigil(["verify", "bare.json", "--suite", "suite.mjs"])).toMatchObject({ status: 0 });
    expect((await space.invigil(["diff", "bare.json", "new.json"])).stdout).toContain("No case differs.");
  });
});

describe("when a module is edited, and its reports do not store every answer", () => {
  const echoing = (wrong) => ({ name: "s", kinds: { echo: (input) => (wrong.includes(input) ? -1 : input) } });
  const reportOf = async (members, testCase, wrong) => {
    const source = `export default { name: "demo", kind: "echo", cases: () => [${JSON.stringify(testCase)}], ${members} }`;
    return (await run({ suite: workspace({ "s.mjs": source }).path("s.mjs"), subject: echoing(wrong) })).report;
  };
  const plain = { id: "a", input: 1, expect: { value: 1 } };
  const turns = [1, 2].map((input) => ({ input, expect: { value: input } }));
  const [SKIPS, DEFERS] = ["allowedSkips: () => []", "judge: (_, __, byOracle) => byOracle()"];

  test.each([
    ["a pass that its oracle implies", SKIPS, plain, []],
    ["a pass under a pattern", DEFERS, { ...plain, expect: { matches: { $min: 1 } } }, []],
    ["a right turn after a wrong one", DEFERS, { id: "a", input: 0, turns }, [2]],
  ])("the loss of %s is a regression", async (_, members, testCase, wrong) => {
    const old = await reportOf(members, testCase, wrong);
    const next = await reportOf(`${members} /* edited */`, testCase, [...wrong, 1]);
    expect(next.suite.code).not.toBe(old.suite.code);
    expect(diffReports(old, next).regressed).toBe(true);
  });

  test("a new judge that rejects the implied answer is the suite's change", async () => {
    const [old, next] = [await reportOf(SKIPS, plain, []), await reportOf("judge: () => false", plain, [])];
    expect([next.counts.fail, diffReports(old, next).regressed]).toEqual([1, false]);
  });

  test("the page gives each version of the code a matrix, which a report without code may share", async () => {
    const [one, two] = [await reportOf(SKIPS, plain, []), await reportOf(DEFERS, plain, [])];
    const bare = await reportOf("", plain, []);
    const sheetsOf = (...reports) =>
      contentOf(reports.map((report) => ({ report }))).map(({ index }) => [index.key, index.columns.length]);
    expect(sheetsOf(one, bare)).toEqual([["demo", 2]]);
    expect(sheetsOf(one, two, one)).toEqual([
      [`demo code ${one.suite.code?.slice(0, 7)}`, 2],
      [`demo code ${two.suite.code?.slice(0, 7)}`, 1],
    ]);
  });
});

test.each([
  ["", false],
  ["judge: () => true", true],
  ["allowedSkips: () => []", true],
  ["dialect: () => ({ encode() {}, decode() {} })", true],
])("whether a module with %j has code is %s", async (members, has) => {
  const suite = await load(workspace({ "s.mjs": moduleWith(members) }).path("s.mjs"));
  expect(suite.codeDigest !== undefined).toBe(has);
});

describe("the digest of code", () => {
  const digestOf = (files, entry = "s.ts") => codeDigest([workspace(files).path(entry)], {});
  const covers = (source, file) => {
    const files = { "s.ts": source, "package.json": { imports: { "#rule": "./rule.js" } } };
    const more = {
      "generic.tsx": 'const same = <T,>(x: T) => x; import "./rule.js"',
      "element.jsx": 'const tick = <b>`</b>; import "./rule.js"',
      "via.js": 'export * from "./lib/deep.js"; import "./s.ts";',
      "lib/deep.js": 'import "../rule.js"',
    };
    return digestOf({ ...files, ...more, [file]: "1" }) !== digestOf({ ...files, ...more, [file]: "2" });
  };

  test.each([
    ['import { a,\n b } from "./rule.js"', "rule.js"],
    ["import'./rule.js'", "rule.js"],
    ['import "./via.js"', "rule.js"],
    ["await import(/* late */ `./rule.js`)", "rule.js"],
    ['const rule = require("./rule")', "rule.js"],
    ['createRequire(import.meta.url)("./rule.cjs")', "rule.cjs"],
    ['import rule from "./rule.js"', "rule.ts"],
    ['import rule from "./rules"', "rules/index.ts"],
    ['import rule from "./rule"', "rule.tsx"],
    ['import rule from "./rule"', "rule.jsx"],
    ['import rule from "./rule.jsx"', "rule.tsx"],
    ['import rule from "./rules"', "rules/index.tsx"],
    ['import "./generic.tsx"', "rule.js"],
    ['import "./element.jsx"', "rule.js"],
    ['import rule from "#rule"', "rule.js"],
    ['import rule from "./a%20b.js?v=1"', "a b.js"],
    ['import table from "./table.json" with { type: "json" }', "table.json"],
    ['const quote = /"/; import rule from "./rule.js"', "rule.js"],
  ])("of %j covers %s", (source, file) => expect(covers(source, file)).toBe(true));

  test.each([
    ['// import "./rule.js"', "rule.js"],
    ['const command = ["node", "./rule.js"]', "rule.js"],
    ['import rule from "rule"', "node_modules/rule/index.js"],
    ['import rule from "./node_modules/rule/index.js"', "node_modules/rule/index.js"],
  ])("of %j leaves out %s", (source, file) => expect(covers(source, file)).toBe(false));

  test("is the same in another folder, through a link, and with CRLF and a byte-order mark", () => {
    const files = { "s.ts": 'import "./é.js";\n// one\n', "é.js": "1;\n2;\n" };
    const saved = Object.entries(files).map(([name, text]) => [`b/${name}`, `\ufeff${text.replaceAll("\n", "\r\n")}`]);
    const space = workspace(Object.fromEntries(saved));
    symlinkSync(space.path("b/s.ts"), space.path("link.ts"));
    expect(codeDigest([space.path("link.ts")], {})).toBe(digestOf(files));
  });
});
