import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PROJECT, workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";
import { follow } from "./follow.ts";

describeWith(["python"], "the guide for a porter", () => {
  test("can be followed as written, and shows real output", async () => {
    const project = workspace();
    const page = readFileSync(join(PROJECT, "docs/guides/porting.md"), "utf8");
    const [before, after] = [/^- (.*\n)/gm, /^\+ (.*\n)/gm].map((lines) =>
      Array.from(/^```diff\n(.*?)^```/ms.exec(page)[1].matchAll(lines), ([, line]) => line).join(" "),
    );
    const fixDraft = () =>
      project.write(
        "typescript/draft.ts",
        project.read("typescript/draft.ts").replace(before, () => after),
      );
    const { statuses, transcript } = await follow("porting.md", project, {
      after: (command) => (command.includes("--causes") ? fixDraft() : project.read("calls/percent.jsonl")),
    });
    expect(statuses, transcript).toEqual([0, 0, 0, 1, 0, 1, 1, 0, 0, 0]);
    expect(transcript).toContain("8 pass, 1 gap");
    expect(project.read("typescript/gaps.yaml")).toContain(/^```yaml\n(.*?)^```/ms.exec(page)[1]);
    expect(project.read("python/adapter.py")).toContain(/^```python\n(.*?)^```/ms.exec(page)[1]);
    const differences = Array.from(page.matchAll(/^\| `(\{.*?\})`/gm), ([, input]) => input);
    expect(differences).toHaveLength(5);
    for (const input of differences) expect(transcript).toContain(`input       ${input}\n`);
  });
});
