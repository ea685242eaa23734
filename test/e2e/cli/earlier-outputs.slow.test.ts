import { chmodSync, copyFileSync, existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { runConfig } from "../../../src/api/library.ts";
import { workspace } from "../../support/invigil.ts";
import { numbered, script, suiteOf } from "../../support/subjects.ts";

const CONFIG = `format: invigil/config@1
suites: [s.json]
subjects:
  a: { command: node a.cjs, gaps: gaps.yaml }
  b: { command: node a.cjs }
out: out
junit: junit.xml
html: page.html
`;
const OF_CONFIG = ["out/s.a.json", "out/s.b.json", "junit.xml", "page.html"];
const NODE = ["--", "node", "a.cjs"];

/** A project after a run in which both subjects conform. */
async function green(files = {}) {
  const space = workspace({
    "s.json": suiteOf(numbered(2), { name: "s" }),
    "t.json": suiteOf(numbered(2), { name: "t" }),
    "gaps.yaml": "format: invigil/gaps@1\ngaps: []\n",
    "invigil.yaml": CONFIG,
    "a.cjs": script(),
    ...files,
  });
  vi.stubEnv("INVIGIL_CACHE", space.path("cache"));
  onTestFinished(() => void vi.unstubAllEnvs());
  await runConfig(space.path("invigil.yaml"));
  const present = (...names) => names.filter((name) => existsSync(space.path(name)));
  const status = async (line, { after = [], env = {} } = {}) =>
    (await space.invigil([...line.split(" "), ...after], { env: { INVIGIL_CACHE: space.path("cache"), ...env } }))
      .status;
  return { ...space, present, status, list: (folder) => readdirSync(space.path(folder)) };
}

describe("a refused run leaves none of the config's outputs", () => {
  test.each([
    ["an unknown key in the suite", "run", { "s.json": suiteOf(numbered(1), { name: "s", typo: 1 }) }],
    ["a suite that is not JSON", "run", { "s.json": "{" }],
    ["a broken gaps file", "run", { "gaps.yaml": "gaps: [" }],
    ["an unknown key in the config", "run", { "invigil.yaml": `${CONFIG}typo: 1\n` }],
    ["an open bracket in the config", "run", { "invigil.yaml": CONFIG.replace("[s.json]", "[s.json") }],
    ["an open quote in the config", "run", { "invigil.yaml": CONFIG.replace("node a.cjs }", '"node a.cjs }') }],
    ["a tab in the config", "run", { "invigil.yaml": CONFIG.replace("  b:", "\tb:") }],
    [
      "a missing comma in a JSON config",
      "run --config c.json",
      {
        "c.json":
          '{\n  "suites": ["s.json"\n  "out": "out",\n  "junit": "junit.xml"\n  "html": "page.html",\n  "subjects": { "a": {}, "b": {} }\n}',
      },
    ],
    ["a module that exits", "run", { "invigil.yaml": CONFIG.replace("s.json", "m.mjs"), "m.mjs": "process.exit(0)" }],
    ["an unknown flag", "run --jbos 4", {}],
    ["a bad value", "run --jobs none", {}],
    ["a flag without its value", "run --title", {}],
    ["flags that do not go together", "run --report r.json", {}],
    ["an output that is the user's file", "run --markdown a.cjs", {}],
  ])("for %s", async (_why, line, broken) => {
    const space = await green();
    expect(space.present(...OF_CONFIG)).toEqual(OF_CONFIG);
    for (const [name, content] of Object.entries(broken)) space.write(name, content);
    expect([await space.status(line), space.present(...OF_CONFIG, "a.cjs")]).toEqual([2, ["a.cjs"]]);
  });

  test.each([
    ["a broken suite", {}, "{"],
    ["a bad option", { jobs: [] }, undefined],
  ])("under runConfig(), for %s", async (_why, options, suite) => {
    const space = await green();
    if (suite) space.write("s.json", suite);
    await expect(runConfig(space.path("invigil.yaml"), options as never)).rejects.toThrow();
    expect(space.present(...OF_CONFIG)).toEqual([]);
  });
});

test.each([
  "run --help",
  "run --subject a --jobs none",
  "run s.json --typo",
  "run --case nothing",
  "run --cse c0",
  "run --subjct=a",
  "run --confg other.yaml",
])("%s would not write the config's outputs, and leaves them", async (line) => {
  const space = await green();
  await space.status(line);
  expect(space.present(...OF_CONFIG)).toEqual(OF_CONFIG);
});

test("a refused run keeps other suites' and subjects' reports, and a copy that the user named", async () => {
  const space = await green();
  await space.status("run t.json --name a --out out", { after: NODE });
  copyFileSync(space.path("out/s.a.json"), space.path("out/baseline.json"));
  space.write("s.json", '{ "name": "s", "cases": [ }');
  expect(await space.status("run s.json --subject a --out out")).toBe(2);
  expect(space.list("out")).toEqual(["baseline.json", "s.b.json", "t.a.json"]);
});

test.each([
  ["run typo.json --name a --out out -- node a.cjs", []],
  ["run --config typo.yaml --out out", []],
  ["run s.json --name a --out out --cse c0 -- node a.cjs", []],
  ["merge typo --out-dir out", []],
  ["run m.mjs --name a --out out -- node a.cjs", ["t.a.json"]],
  ["run --config broken.yaml", ["s.a.json", "s.b.json"]],
])("%s, on its first call, removes only the reports that it names", async (line, gone) => {
  const space = await green({ "m.mjs": 'export default { name: "t", ', "broken.yaml": `${CONFIG}typo: 1\n` });
  await space.status("run t.json --name a --out out", { after: NODE });
  const kept = space.list("out").filter((name) => !gone.includes(name));
  expect([await space.status(line), space.list("out")]).toEqual([2, kept]);
});

test("a suite whose file is gone loses the report of its last call", async () => {
  const space = await green({ "other.json": suiteOf(numbered(1), { name: "t" }) });
  const run = () => space.status("run other.json --name a --out out", { after: NODE });
  expect(await run()).toBe(0);
  rmSync(space.path("other.json"));
  expect([await run(), space.list("out")]).toEqual([2, ["s.a.json", "s.b.json"]]);
});

test("a subject that leaves the config loses its report, and a guest in the folder does not", async () => {
  const space = await green();
  await space.status("run s.json --name guest --out out", { after: NODE });
  space.write("invigil.yaml", CONFIG.replace(/ {2}b:.*\n/, ""));
  expect([await space.status("run"), space.list("out")]).toEqual([0, ["s.a.json", "s.guest.json"]]);
});

test("a refused merge keeps a shard after --out, and removes its last reports when no shard is left", async () => {
  const space = await green();
  for (const at of [1, 2]) await space.status(`run --subject a --shard ${at}/2 --out shards`);
  const shards = space.list("shards").map((name) => `shards/${name}`);
  expect([await space.status(`merge --out ${shards.join(" ")}`), space.present(...shards)]).toEqual([2, shards]);
  expect(await space.status("merge shards --out-dir out")).toBe(0);
  rmSync(space.path("shards"), { recursive: true });
  expect([await space.status("merge shards --out-dir out"), space.list("out")]).toEqual([2, ["s.b.json"]]);
});

test.each(["--case c0", "--shard 1/2"])("--report with %s does not take a whole report's place", async (flags) => {
  const space = await green();
  const whole = space.read("out/s.a.json");
  expect(await space.status(`run --subject a ${flags} --report out/s.a.json`)).toBe(2);
  expect(space.read("out/s.a.json")).toBe(whole);
});

test("the report of a command without a name goes when the command stops working, and no other does", async () => {
  const space = await green({ "named.cjs": script("", { greeting: { name: "greeter" } }) });
  const run = (flags = "") => space.status(`run s.json${flags} --out out -- node named.cjs`);
  const others = ["s.a.json", "s.b.json"];
  expect([await run(), space.list("out")]).toEqual([0, [...others, "s.greeter.json"]]);
  expect([await run(" --gaps missing.yaml"), space.list("out")]).toEqual([2, others]);
  const cases = JSON.stringify(numbered(1));
  const quits = "run quits.mjs --out out -- node named.cjs";
  space.write("quits.mjs", `export default { name: "s", kind: "k", cases: () => ${cases} }`);
  expect(await space.status(quits)).toBe(0);
  space.write("quits.mjs", space.read("quits.mjs").replace(/}$/, ", judge: () => process.exit(0) }"));
  expect([await space.status(quits), space.list("out")]).toEqual([2, others]);
  await run();
  rmSync(space.path("named.cjs"));
  expect([await run(), space.list("out")]).toEqual([2, others]);
});

test.each([
  "run missing.json --failed out/s.a.json --report out/s.a.json -- node a.cjs",
  "run s.json --faild out/s.a.json --report out/s.a.json -- node a.cjs",
  "run missing.json --report out/s.a.json -- node a.cjs out/s.a.json",
  "run data.json --report out/s.a.json -- node a.cjs",
  "merge out --out out/s.a.json --typo",
  "merge a.cjs out --out-dir out",
])("an earlier report is kept when it is an input of %s", async (line) => {
  const data = suiteOf([{ id: "r", source: { path: "out/s.a.json" }, expect: { any: true } }]);
  const space = await green({ "data.json": data });
  expect([await space.status(line), space.present("out/s.a.json")]).toEqual([2, ["out/s.a.json"]]);
});

test("a job's summary is never removed, by any of its names", async () => {
  const space = await green();
  await space.status("render out --markdown summary.md");
  const [before, env] = [space.read("summary.md"), { GITHUB_STEP_SUMMARY: space.path("summary.md") }];
  expect(await space.status("run --typo --markdown summary.md", { env })).toBe(2);
  expect(await space.status("run --markdown summary.md", { env })).toBe(0);
  expect(space.read("summary.md")).toBe(`${before}${before}\n`);
});

test("outputs are gone while the subject runs, and come back with their modes", async () => {
  const space = await green();
  chmodSync(space.path("junit.xml"), 0o600);
  space.write("a.cjs", `if (require("node:fs").existsSync("junit.xml")) process.exit(9); ${script()}`);
  expect([await space.status("run"), statSync(space.path("junit.xml")).mode & 0o777]).toEqual([0, 0o600]);
});

test("a native report goes when its preset cannot be loaded", async () => {
  const space = await green({ "native.json": { format: "flowspec2/ctk-report" } });
  expect(await space.status("run flowspec2 --root missing --native-report native.json", { after: NODE })).toBe(2);
  expect(space.present("native.json")).toEqual([]);
});

test.each([
  ["render out --html v.html --junit v.xml", ["v.html", "v.xml"]],
  ["site out --out site", ["site/index.html", "site/badges/s.a.svg", "site/reports/s.a.json"]],
  ["merge shards --out-dir merged", ["merged/s.a.json"]],
  ["merge shards/s.a.1-of-1.json --out whole.json", ["whole.json"]],
])("%s leaves nothing of its last call when it is refused", async (line, files) => {
  const space = await green();
  await space.status("run --shard 1/1 --out shards");
  expect([await space.status(line), space.present(...files)]).toEqual([0, files]);
  expect([await space.status(`${line} --typo`), space.present(...files)]).toEqual([2, []]);
  await space.status(line);
  for (const file of ["out/s.a.json", "shards/s.a.1-of-1.json"]) space.write(file, space.read(file).slice(0, 50));
  expect([await space.status(line), space.present(...files)]).toEqual([2, []]);
});

test("mutate leaves no earlier page when it is refused", async () => {
  const space = await green();
  for (const line of ["mutate missing.json --source a.cjs", "mutate s.json"]) {
    space.write("m.html", '<!doctype html>\n<meta name="generator" content="invigil mutate">');
    expect([await space.status(`${line} --html m.html`, { after: NODE }), space.present("m.html")]).toEqual([2, []]);
  }
});

describe("a partial report", () => {
  const PARTIAL = expect.stringMatching(/^s\.a\.only-[\da-f]{8}\.\w+$/);

  test("has its own file and badge, is passed over by diff, and goes with the next whole run", async () => {
    const space = await green();
    const whole = space.read("out/s.a.json");
    for (const id of ["c0", "c1", "c1"]) expect(await space.status(`run --subject a --case ${id} --out out`)).toBe(0);
    expect([space.list("out"), space.read("out/s.a.json")]).toEqual([
      ["s.a.json", PARTIAL, PARTIAL, "s.b.json"],
      whole,
    ]);
    await space.status("site out --out site");
    expect(space.read("site/badges/s.a.svg")).toContain("a on s: 2/2 pass");
    expect(await space.status("diff out site/reports")).toBe(0);
    await space.status("run");
    expect(space.list("out")).toEqual(["s.a.json", "s.b.json"]);
  });

  test("does not get the pair's badge when it is published alone, nor its file when it is merged", async () => {
    const space = await green();
    await space.status("run --subject a --case c0 --report part.json");
    await space.status("site part.json --out site");
    expect(space.list("site/badges")).toEqual([PARTIAL]);
    await space.status("run --subject a --case c0 --shard 1/1 --out shards");
    expect(await space.status("merge shards --out-dir out")).toBe(0);
    expect(space.list("out")).toEqual(["s.a.json", PARTIAL, "s.b.json"]);
  });

  test("keeps the pair's name if the selection is the config's own", async () => {
    const space = await green({ "invigil.yaml": CONFIG.replace("[s.json]", "[{ suite: s.json, exclude: [c1] }]") });
    await space.status("run --shard 1/1 --out shards");
    await space.status("merge shards --out-dir merged");
    await space.status("site merged --out site");
    expect([space.list("out"), space.list("site/badges")]).toEqual([
      ["s.a.json", "s.b.json"],
      ["s.a.svg", "s.b.svg"],
    ]);
  });
});

test("two suites of one name keep their files and badges when they change places", async () => {
  const space = await green({ "t.json": suiteOf(numbered(3), { name: "s" }) });
  const publish = async (suites) => {
    space.write("invigil.yaml", CONFIG.replace("s.json", suites));
    expect([await space.status("run"), await space.status("site out --config invigil.yaml --out site")]).toEqual([
      0, 0,
    ]);
    return ["out", "site/badges"].flatMap((folder) =>
      space.list(folder).map((file) => [file, space.read(`${folder}/${file}`)]),
    );
  };
  const first = await publish("s.json, t.json");
  expect([first.length, await publish("t.json, s.json")]).toEqual([8, first]);
});
