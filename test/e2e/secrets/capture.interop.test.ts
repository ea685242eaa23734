import { expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";

describeWith(["python"], "capture", () => {
  test("masks what its runner prints", async () => {
    const space = workspace({
      "lib.py": "def twice(n): return 2 * n",
      "check.py":
        "import lib, os, sys\nlib.twice(1)\nfor to in sys.stdout, sys.stderr: to.write(os.environ['API_TOKEN'])",
    });
    const env = { API_TOKEN: "dummy-4f9c2e71" };
    const { status, stdout, stderr } = await space.invigil(["capture", "lib", "--", "check.py"], { env });
    const masked = expect.stringContaining("{{secret API_TOKEN}}");
    expect([status, stdout, stderr]).toEqual([0, masked, masked]);
  });
});
