import { expect, test } from "vitest";
import { exec } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";

describeWith(["python"], "the pep440 example", () => {
  test("its gate is green under the accepted differences, and red for the planted bug", async () => {
    const { status, output } = await exec(process.execPath, ["--import", "tsx", "examples/pep440/run.ts"]);
    expect(status, output).toBe(0);
    expect(output).toContain(" 0 new");
    expect(output).toMatch(/packaging +"0\.dev0"\n +pep440 +"0"/);
  });
});
