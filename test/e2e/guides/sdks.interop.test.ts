import { expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";
import { follow } from "./follow.ts";

describeWith(["python"], "the guide for several SDKs", () => {
  test("can be followed as written, and shows real output", async () => {
    const project = workspace();
    const { statuses, transcript } = await follow("sdks.md", project, {
      env: { NO_PROXY: "127.0.0.1" },
      after: (command) => project.read(command.includes(" gaps update ") ? "python/gaps.yaml" : "retries.suite.yaml"),
    });
    expect(statuses, transcript).toEqual([0, 1, 0, 0, 0, 0, 0]);
    expect(transcript).toContain("python on retries: 5 pass, 1 gap");
    expect(project.read("out/junit.xml")).toContain("retries-503");
  });
});
