import { join } from "node:path";
import { expect, test } from "vitest";
import { pythonEnv } from "../../../scripts/python-env.ts";
import { CLI, workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";

describeWith(["python"], "capture under a frozen clock", () => {
  test("keeps the time for the calls that read it, and for no others", async () => {
    const python = ["--python", pythonEnv(join(import.meta.dirname, "freezegun/requirements.txt"))];
    const space = workspace({
      "lib.py":
        "from datetime import date\ndef age(born): return date.today().year - born.year\ndef twice(n): return 2 * n",
      "checks.py": `import datetime, lib
from freezegun import freeze_time
with freeze_time("2010-02-02"): lib.age(datetime.date(2000, 1, 1)); lib.twice(1)
with freeze_time("2011-02-02", tick=True): lib.age(datetime.date(2000, 1, 1))`,
      "adapter.py": 'import lib\nfrom invigil import *\nserve(name="py", kinds=kinds_of(lib))',
    });
    const { stdout } = await space.invigil(["capture", "lib", ...python, "--", "checks"]);
    expect(stdout).toContain("age  1 input\n    1 call left out");
    await space.invigil(["record", "s.json", "--inputs", "calls", "--", "node", CLI, "serve", "adapter.py", ...python]);
    expect(space.json("s.json").cases.map(({ input, expect }) => [input, expect.value])).toEqual([
      [{ born: { "invigil.date": "2000-01-01" }, "invigil.now": { "invigil.date": "2010-02-02T00:00:00Z" } }, 10],
      [{ n: 1 }, 2],
    ]);
  });
});
