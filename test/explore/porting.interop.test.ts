import { join } from "node:path";
import { expect, test } from "vitest";
import { PYTHON } from "../../scripts/python-env.ts";
import { exec, PROJECT, workspace } from "../support/invigil.ts";
import { describeWith } from "../support/needs.ts";

describeWith(["python"], "the porting guide", () => {
  test("its example finds the draft's four slips, and none in the finished port", async () => {
    const space = workspace();
    const { status, output } = await exec(process.execPath, [
      "--import",
      "tsx",
      "examples/porting/run.ts",
      space.folder,
    ]);
    expect(status, output).toBe(0);
    expect(output).toContain("18 pass");
    expect(output).toContain("They agree on all 10,018");
    const found = space.read("found.suite.yaml");
    for (const slip of [/number: -/, /id: percent/, /\p{Emoji_Presentation}/u, /\\u(?:0085|001[c-f]|feff)/]) {
      expect(found).toMatch(slip);
    }
  });

  test("capture.py keeps the tests' own calls, leaves out what JSON would change, and exits as they do", async () => {
    const space = workspace({
      "lib.py": "from os.path import join\ndef inner(x): return x\ndef outer(x, y=0): return inner(x)\n",
      "checks.py": `from lib import *
outer(1.0); outer([2**70], y="\\ud800"); outer((1,)); outer({1: 2}); outer(float("nan")); outer(print); join("a")
raise SystemExit(3)`,
    });
    const capture = join(PROJECT, "examples/porting/capture.py");
    const { status, stderr } = await exec(PYTHON, [capture, "lib", "calls", "checks"], { cwd: space.folder });
    expect([status, stderr.trim()]).toEqual([3, "outer: 2 calls captured, 4 left out"]);
    expect(space.read("calls/outer.jsonl")).toBe('{"x": 1.0}\n{"x": [1180591620717411303424], "y": "\\ud800"}\n');
  });
});
