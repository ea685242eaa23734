import { join } from "node:path";
import { expect, test } from "vitest";
import { exec, invigil, PROJECT } from "../../support/invigil.ts";
import { CORPORA, describeWith } from "../../support/needs.ts";

describeWith(["corpora", "python"], "OpenFeature's spec and two of its SDKs", () => {
  test("are shown requirement by requirement", async () => {
    const root = join(CORPORA, "openfeature");
    const ran = await exec(process.execPath, ["--import", "tsx", join(PROJECT, "examples/openfeature/run.ts"), root]);
    expect(ran.status, ran.output).toBe(0);
    const suite = "examples/openfeature/openfeature.suite.mjs";
    const { requirements } = JSON.parse(
      (await invigil(["coverage", suite, "out/openfeature", "--root", root, "--json"])).stdout,
    );
    const count = (holds) => requirements.filter(holds).length;
    expect(["must", "should", "may"].map((level) => count((each) => each.level === level))).toEqual([115, 22, 8]);
    expect(count(({ status }) => status !== "uncovered")).toBe(25);
    expect(count(({ level, status }) => level === "must" && status === "uncovered")).toBe(96);
    expect(Object.fromEntries(requirements.map(({ id, subjects }) => [id, subjects]))).toMatchObject({
      "1.4.3": { javascript: "pass", python: "pass" },
      "1.4.14": { javascript: "gap", python: "pass" },
      "1.5.1": { javascript: "disabled", python: "disabled" },
    });
  });
});
