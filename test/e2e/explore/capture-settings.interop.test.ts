import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { CLI, workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";

const serving = (file) => ["--", "node", CLI, "serve", file];
const javaScript = (functions) => `import { kindsOf, serve } from "invigil/adapter"; let unit = "m";
serve({ name: "js", kinds: kindsOf({ ${functions} }), refuses: Error });`;
const PYTHON = 'import lib\nfrom invigil import *\nserve(name="py", kinds=kinds_of(lib))';

const CALLS = 'lib.show(1); lib.choose("ft"); lib.show(2); lib.reset(); lib.show(3); lib.choose("yd"); lib.reset()';
const UNITS = {
  "lib.py": `unit = "m"
def choose(name): global unit; unit = name
def reset(): choose("m")
def show(n): return f"{n}{unit}"`,
  "checks.py": `import lib\n${CALLS}`,
  "lib.cjs": `let unit = "m";
module.exports = { choose(name) { unit = name; }, reset() { unit = "m"; }, show: (n) => n + unit };`,
  "checks.cjs": `const lib = require("./lib.cjs"); ${CALLS}`,
  "adapter.py": PYTHON,
};
const port = (choose) => javaScript(`choose(name) { ${choose} }, reset() { unit = "m"; }, show: (n) => n + unit`);

describeWith(["python"], "capture", () => {
  test.each([
    ["Python", ["lib", "--", "checks"]],
    ["JavaScript", ["lib.cjs", "--", "node", "checks.cjs"]],
  ])("from %s gives a call the setting that it ran under, and changes it back", async (_, args) => {
    const space = workspace({ ...UNITS, "right.mjs": port("unit = name"), "deaf.mjs": port("") });
    const { stdout } = await space.invigil(["capture", ...args]);
    // No case makes the second choice.
    expect(stdout).toContain(
      "choose  0 inputs\n    1 call kept in the setup or teardown of other inputs\n    1 call left out: it changes",
    );
    await space.invigil(["record", "s.json", "--inputs", "calls", ...serving("adapter.py")]);
    expect(space.json("s.json").cases.map(({ input, expect }) => [input, expect.value])).toEqual([
      [{}, null],
      [{ n: 1 }, "1m"],
      [{ n: 3 }, "3m"],
      [{ n: 2, "invigil.setup": [{ choose: { name: "ft" } }], "invigil.teardown": [{ reset: {} }] }, "2ft"],
    ]);
    expect((await space.invigil(["run", "s.json", "--repeat", "2", ...serving("right.mjs")])).stdout).toContain(
      "4 pass",
    );
    expect((await space.invigil(["run", "s.json", ...serving("deaf.mjs")])).stdout).toContain("3 pass, 1 fail");
  });

  test("keeps a setting until an asynchronous call has ended", async () => {
    const space = workspace({
      "lib.py": UNITS["lib.py"].replace("def show", "async def show"),
      "checks.py": `import asyncio, lib\n${CALLS.replace(/lib.show\(\d\)/g, "asyncio.run($&)")}`,
      "adapter.py": PYTHON,
      "right.mjs": port("unit = name").replace("(n) => n", "async (n) => (await n)"),
    });
    await space.invigil(["capture", "lib", "--", "checks"]);
    await space.invigil(["record", "s.json", "--inputs", "calls", ...serving("adapter.py")]);
    expect(space.json("s.json").cases.map(({ expect }) => expect.value)).toEqual([null, "1m", "3m", "2ft"]);
    expect((await space.invigil(["run", "s.json", ...serving("right.mjs")])).stdout).toContain("4 pass");
  });

  const [CHOOSE, BROKEN] = [{ choose: { name: "ft" } }, { reset: { no: 1 } }];
  test.each(
    ["adapter.py", "right.mjs"].flatMap((adapter) => [
      [adapter, [CHOOSE]],
      [adapter, [CHOOSE, BROKEN]],
    ]),
  )("lets no case pass after a teardown has failed, in %s, after the setup %j", async (adapter, setup) => {
    const settings = { "invigil.setup": setup, "invigil.teardown": [BROKEN] };
    const cases = [settings, {}].map((more, at) => ({
      id: `c${at}`,
      kind: "show",
      input: { n: 1, ...more },
      expect: { value: "1ft" },
    }));
    const space = workspace({
      ...UNITS,
      "right.mjs": port("unit = name"),
      "s.json": { format: "invigil/suite@1", name: "s", cases },
    });
    const { stdout } = await space.invigil(["run", "s.json", "--jobs", "1", ...serving(adapter)]);
    expect(stdout).toContain("0 pass, 2 fail");
    expect(stdout).toContain("setup is still in force");
  });

  test("carries no setting that its reset leaves a trace of", async () => {
    const space = workspace({
      "lib.py": `${UNITS["lib.py"].replace("unit = name", "unit = name; used.add(name)")}
used = {"m"}
def count(): return len(used)`,
      "checks.py": `import lib\nlib.count(); ${CALLS}`,
    });
    expect((await space.invigil(["capture", "lib", "--", "checks"])).stdout).toContain("! choose  0 inputs");
    expect([space.read("calls/show.jsonl").includes("setup"), existsSync(space.path("calls/choose.jsonl"))]).toEqual([
      false,
      false,
    ]);
  });

  test("tells a set from a sorted list, whichever language the port is in", async () => {
    const library = (names, kinds) => `def names(items): return ${names}\ndef kinds(items): return ${kinds}`;
    const space = workspace({
      "lib.py": library("sorted(items)", "set(items)"),
      "checks.py": "import lib\nlib.names([2, 1]); lib.kinds([2, 1])",
      "lib.cjs": "module.exports = { names: (items) => items.toSorted(), kinds: (items) => new Set(items) };",
      "checks.cjs": 'const lib = require("./lib.cjs"); lib.names([2, 1]); lib.kinds([2, 1]);',
      "adapter.py": PYTHON,
      "sets.mjs": javaScript("names: (items) => new Set(items), kinds: (items) => new Set(items)"),
      "sets/lib.py": library("set(items)", "set(items)"),
      "sets/adapter.py": PYTHON,
    });
    for (const [name, args, wrong] of [
      ["py", ["lib", "--", "checks"], "sets.mjs"],
      ["py2", ["lib", "--", "checks"], "sets/adapter.py"],
      ["js", ["lib.cjs", "--", "node", "checks.cjs"], "sets/adapter.py"],
    ]) {
      await space.invigil(["capture", "--out", name, ...args]);
      await space.invigil(["record", `${name}.json`, "--inputs", name, ...serving("adapter.py")]);
      const { stdout } = await space.invigil(["run", `${name}.json`, ...serving(wrong)]);
      expect(stdout).toContain("1 pass, 1 fail");
      expect(stdout).toContain("FAIL names/");
    }
  });
});
