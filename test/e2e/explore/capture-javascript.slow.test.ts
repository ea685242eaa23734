import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, PROJECT, temporaryIn, workspace } from "../../support/invigil.ts";

const BASKET = `class Basket {
  #prices = [];
  static empty() { return new this(); }
  add(price) { this.#prices.push(price); }
  get total() { return this.#prices.reduce((sum, price) => sum + twice(price) / 2, 0); }
  toString() { return "basket of " + this.#prices.length; }
}
function twice(n) { return 2 * n; }
`;
const BODY = `const b = new Basket(); b.add(5);
if (b.total !== 5 || twice(2) !== 4 || !(Basket.empty() instanceof Basket)) throw new Error("changed");`;
const IMPORT = (file) => `import { Basket, twice } from "./${file}";\n`;
const ESM = `${BASKET}export { Basket, twice };`;
const TYPED = ESM.replace("twice(n)", "twice(n: number): number");
const CJS = `${BASKET}module.exports = { Basket, twice };`;
const VITEST = ["node", join(PROJECT, "node_modules/vitest/vitest.mjs"), "run", "--globals"];
const TSX = ["node", "--import", import.meta.resolve("tsx"), "--test"];

const callsIn = (space) =>
  Object.fromEntries(
    readdirSync(space.path("calls"))
      .filter((name) => name !== ".captured")
      .map((name) => [name.slice(0, -6), space.read(`calls/${name}`).trim()]),
  );

test.each([
  [
    "an ES module under node --test",
    "index.mjs",
    ["node", "--test"],
    { "index.mjs": 'export * from "./inner.mjs";', "inner.mjs": ESM, "a.test.mjs": IMPORT("inner.mjs") + BODY },
  ],
  [
    "CommonJS under node --test",
    "index.cjs",
    ["node", "--test"],
    {
      "index.cjs": 'module.exports = { ...require("./inner.cjs") };',
      "inner.cjs": CJS,
      "a.test.cjs": `const { Basket, twice } = require("./inner.cjs");${BODY}`,
    },
  ],
  [
    "CommonJS that an ES module imports",
    "index.cjs",
    ["node", "--test"],
    { "index.cjs": CJS, "a.test.mjs": IMPORT("index.cjs") + BODY },
  ],
  [
    "TypeScript under tsx",
    "index.mts",
    [...TSX, "a.test.mts"],
    { "index.mts": TYPED, "a.test.mts": IMPORT("index.mts") + BODY },
  ],
  [
    "TypeScript under Vitest",
    "index.ts",
    VITEST,
    {
      "index.ts": 'export * from "./inner.ts";',
      "inner.ts": TYPED,
      "a.test.ts": `${IMPORT("inner.ts")}test("a", () => {${BODY}});`,
    },
  ],
])("captures %s, and none of the library's own calls", { timeout: 120_000 }, async (_, entry, runner, files) => {
  const space = workspace(files);
  const { status, output } = await space.invigil(["capture", `./${entry}`, "--", ...runner]);
  expect(status, output).toBe(0);
  expect(callsIn(space)).toEqual({
    Basket: "{}",
    "Basket.add": '{"self":{"$Basket":{}},"price":5,"invigil.strict":true}',
    "Basket.empty": "{}",
    "Basket.total": '{"self":{"$Basket":{},"after":[{"Basket.add":{"price":5}}]},"invigil.strict":true}',
    twice: '{"n":2}',
  });
});

test("leaves out and names what cannot be a case, and the original passes the rest alone", {
  timeout: 180_000,
}, async () => {
  const space = workspace({
    "data/precious": "data",
    "lib.cjs": `const fs = require("node:fs");
let unit = "m";
exports.choose = (name) => { unit = name; };
exports.show = (n) => n + unit;
exports.purge = (folder) => fs.promises.rm(folder, { recursive: true });
exports.setting = () => process.env.SETTING ?? "none";
exports.roll = () => Math.random();
exports.later = () => { setTimeout(() => {}, 50); };
exports.same = async (x) => x;
exports.unused = () => {};
exports.shared = new (class Store { get() {} })();`,
    "check.cjs": `const lib = require("./lib.cjs");
require("node:fs").promises.rm = async () => {};
process.env.SETTING = "set";
lib.show(3); lib.choose("ft"); lib.show(4); lib.purge("data"); lib.setting(); lib.roll(); lib.later();
for (const x of [() => {}, process.env.API_TOKEN, [new Date(0), new Set([2, 1]), NaN, undefined], { "invigil.set": [1] }]) lib.same(x);`,
    "adapter.mjs": `import { kindsOf, serve } from "invigil/adapter"; import * as lib from "./lib.cjs";
serve({ name: "lib", kinds: kindsOf(lib) });`,
    "node_modules/.keep": "",
  });
  symlinkSync(PROJECT, space.path("node_modules/invigil"), "junction");
  const env = { API_TOKEN: "dummy-token-1234" };
  const { stdout, status } = await space.invigil(["capture", "lib.cjs", "--", "node", "check.cjs"], { env });
  for (const line of [
    "choose  0 inputs\n    1 call left out: it changes what later calls answer",
    "show  1 input\n    1 call left out: without its tests it gives another answer",
    "setting  0 inputs\n    1 call left out: without its tests it gives another answer",
    "purge  0 inputs\n    1 call left out: it has side effects: on some input it writes or removes a file",
    "roll  0 inputs\n    1 call left out: its answer changes from one run to the next",
    "leaves work for later",
    "JSON cannot hold an argument of type Function",
    "an argument holds a secret",
    "shared  not watched",
    "Never called by the tests: unused",
  ]) {
    expect(stdout).toContain(line);
  }
  const original = ["--", "node", CLI, "serve", "adapter.mjs"];
  await space.invigil(["record", "s.json", "--inputs", "calls", ...original]);
  expect(space.json("s.json").cases.map(({ expect }) => expect.value)).toEqual([
    [{ "invigil.date": "1970-01-01T00:00:00.000Z" }, { "invigil.set": [1, 2] }, { "invigil.number": "NaN" }, null],
    { "invigil.object": { "invigil.set": [1] } },
    "3m",
  ]);
  expect(space.json("s.json").capturedCalls).toBe(true);
  const alone = await space.invigil(["run", "s.json", "--isolate", "process", ...original]);
  expect([status, alone.status, space.read("data/precious")]).toEqual([0, 0, "data"]);
});

test.each([
  [["gone.js", "--", "node"], "gone.js  cannot be read"],
  [["lib.mjs"], "needs a test runner"],
  [["broken.mjs", "--", "node"], "cannot be loaded"],
  [["idle.mjs", "--", "node"], "exports no function or class"],
  [["lib.mjs", "--", "./none"], 'cannot start "./none"'],
  [["lib.mjs", "--", "node", "idle.mjs"], "no call of lib.mjs was captured"],
])("exits 2 and writes nothing: %j", async (args, message) => {
  const space = workspace({ "lib.mjs": ESM, "idle.mjs": "", "broken.mjs": "throw new Error('no')" });
  const { status, stderr } = await space.invigil(["capture", ...args]);
  expect([status, existsSync(space.path("calls"))]).toEqual([2, false]);
  expect(stderr).toContain(message);
});

test.skipIf(process.platform === "win32")("leaves no log of calls behind when it is killed", async () => {
  const space = workspace({
    "index.cjs": CJS,
    "tests.cjs": `require("./index.cjs").twice(2);
      require("fs").writeFileSync("seen", JSON.stringify(require("fs").readdirSync(process.env.TMPDIR)));
      process.kill(process.ppid, "SIGKILL");`,
  });
  mkdirSync(space.path("tmp"));
  await space.invigil(["capture", "./index.cjs", "--", "node", "tests.cjs"], { env: temporaryIn(space.path("tmp")) });
  expect(space.json("seen")).toHaveLength(1);
  await expect.poll(() => readdirSync(space.path("tmp")), { timeout: 60_000 }).toEqual([]);
});
