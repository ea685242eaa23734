import { expect, test } from "vitest";
import { exec, workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";

describeWith(["python"], "the porting guide", () => {
  test("its example finds the draft's four slips, and nothing new in the finished port", async () => {
    const space = workspace();
    const { status, output } = await exec(process.execPath, [
      "--import",
      "tsx",
      "examples/porting/run.ts",
      space.folder,
    ]);
    expect(status, output).toBe(0);
    expect(output).toContain("18 pass");
    expect(output).toContain("8 pass, 1 gap");
    expect(space.read("wording.suite.yaml")).toContain("error: true");
    const found = space.read("found.suite.yaml");
    for (const slip of [/number: -/, /id: percent/, /\p{Emoji_Presentation}/u, /\\u(?:0085|001[c-f]|feff)/]) {
      expect(found).toMatch(slip);
    }
  });
});
