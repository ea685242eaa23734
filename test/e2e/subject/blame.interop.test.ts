import { expect, test } from "vitest";
import { PYTHON } from "../../../scripts/python-env.ts";
import { workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";
import { numbered, suiteOf } from "../../support/subjects.ts";

describeWith(["python"], "a subject that doesn't flush is told how to", () => {
  test.each([
    ["its greeting", "False", "600", "greets only when its input ends"],
    ["its answers", "True", "600", "answers only when its input ends"],
    ["its answers, under a short timeout", "True", "1", "answers only when its input ends"],
  ])("%s", async (_, flush, timeout, message) => {
    const source = `import json, sys
print('{"invigil":1,"name":"x"}', flush=${flush})
for line in sys.stdin:
    r = json.loads(line)
    print(json.dumps({"id": r["id"], "value": r["input"]}))`;
    const space = workspace({ "suite.json": suiteOf(numbered(2000)), "subject.py": source });
    const run = await space.invigil(["run", "suite.json", "--timeout", timeout, "--", PYTHON, "subject.py"]);
    expect([run.status, run.stderr]).toEqual([2, expect.stringContaining(message)]);
    expect(run.stderr).toContain("flush=True");
  });
});
