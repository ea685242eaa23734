import { expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";
import { follow } from "./follow.ts";

describeWith(["python"], "the guide for a suite's author", () => {
  test("can be followed as written, and shows real output", async () => {
    const project = workspace();
    const { statuses, transcript } = await follow("suite-author.md", project);
    expect(statuses, transcript).toEqual([0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0]);
    expect(project.read("site/badges/ipv4.js.svg")).toContain("9/10 pass");
  });
});
