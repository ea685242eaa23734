import { chmodSync, cpSync, existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { CLI, exec, PROJECT } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";
import { echo, project, subject, suiteOf } from "./project.ts";

const RECIPE = join(PROJECT, "examples/github-actions/conformance.yml");
const { jobs } = parse(readFileSync(RECIPE, "utf8"));

describeWith(["actionlint"], "the GitHub Actions recipe", () => {
  test("passes actionlint, which does find a fault put into it", async () => {
    expect(await exec("actionlint", [RECIPE])).toMatchObject({ status: 0, output: "" });
    const input = readFileSync(RECIPE, "utf8").replace("needs.report", "needs.nothing");
    expect(await exec("actionlint", ["-"], { input })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('"nothing"'),
    });
  });
});

/** Runs the recipe's own scripts in one folder, which stands in for the artifacts between its jobs. */
async function workflow(event, twists, baseline, files = {}) {
  const space = project({
    "suite.json": suiteOf(Array.from({ length: 11 }, (_, at) => echo(`c${at}`))),
    "invigil.yaml": {
      format: "invigil/config@1",
      suites: ["suite.json"],
      subjects: { steady: { command: subject() }, changing: { command: subject(...twists) } },
    },
    "bin/invigil": `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`,
    ...files,
  });
  chmodSync(space.path("bin/invigil"), 0o755);
  if (baseline) cpSync(baseline, space.path("baseline"), { recursive: true });
  const holds = {
    "github.event_name == 'pull_request'": event === "pull_request",
    "github.ref == 'refs/heads/main'": event === "push",
  };
  const seen = { failed: [], log: "", summary: "", space };
  const runJob = async ({ steps }, more) => {
    const failedBefore = seen.failed.length;
    for (const step of steps.filter(({ run, name }) => run && name !== "Install")) {
      if (!step.if?.includes("!cancelled()")) {
        if (step.if !== undefined) expect(holds).toHaveProperty([step.if]);
        if (holds[step.if] === false || seen.failed.length > failedBefore) continue;
      }
      space.write("step-summary", "");
      const env = {
        PATH: space.path("bin") + delimiter + process.env.PATH,
        GITHUB_ACTIONS: "true",
        GITHUB_WORKSPACE: space.folder,
        GITHUB_STEP_SUMMARY: space.path("step-summary"),
        ...more,
      };
      const { status, output } = await exec("bash", ["-e", "-c", step.run], { cwd: space.folder, env });
      seen.log += output;
      seen.summary += space.read("step-summary");
      if (status !== 0) seen.failed.push(`${step.name}: ${status}`);
    }
  };
  const { shard } = jobs.shard.strategy.matrix;
  for (const index of shard) await runJob(jobs.shard, { SHARD: `${index}/${shard.length}` });
  await runJob(jobs.report);
  return seen;
}

describeWith(["bash"], "the steps of the recipe", () => {
  test.skipIf(process.platform === "win32")("the recipe's commands publish main, and stop a regression", async () => {
    const main = await workflow("push", []);
    expect(main.failed).toEqual([]);
    for (const file of ["index.html", "badges/demo.steady.svg"])
      expect(existsSync(main.space.path(`site/${file}`))).toBe(true);

    const pull = await workflow("pull_request", ["c3=0"], main.space.path("baseline"));
    expect(pull.failed).toEqual(["Run a shard: 1", "Compare with main: 1"]);
    expect(pull.log.match(/^::error file=suite.json,.*title=changing%3A c3::/gm)).toHaveLength(1);
    expect(pull.summary.match(/^## .*/gm)).toEqual(["## Conformance", "## ❌ 1 regression"]);
  });

  test.skipIf(process.platform === "win32")("the site is made even if no subject starts", async () => {
    const { failed, space } = await workflow("push", [], undefined, { "subject.mjs": "process.exit(1)" });
    expect(failed.at(-1)).toBe("Merge the shards: 2");
    expect(space.read("site/badges/demo.steady.svg")).toContain(">could not run</text>");
  });

  test.skipIf(process.platform === "win32")("reports that fail verification are not published", async () => {
    // The shards get another case than the job that verifies them.
    const { failed, space } = await workflow("push", [], undefined, {
      "suite.mjs": `const input = process.env.SHARD ? "old" : "new";
        export default { name: "demo", kind: "echo", cases: () => [..."abcde"].map((id) => ({ id, input, expect: { value: input } })) };`,
      "invigil.yaml": {
        format: "invigil/config@1",
        suites: ["suite.mjs"],
        subjects: { steady: { command: subject() } },
      },
    });
    expect(failed).toEqual(["Merge the shards: 1"]);
    expect(space.read("site/badges/demo.steady.svg")).toContain(">could not run</text>");
  });

  test.skipIf(process.platform === "win32")("a MUST with no case fails the coverage job", async () => {
    const statusFor = async (spec) => {
      const suite = { ...suiteOf([{ ...echo("a"), covers: ["MUST echo"] }]), requirements: [{ prose: "spec.md" }] };
      const space = project({ "suite.yaml": suite, "spec.md": spec });
      const script = `invigil() { "${process.execPath}" "${CLI}" "$@"; }\n${jobs.coverage.steps.at(-1).run}`;
      return (await exec("bash", ["-e", "-c", script], { cwd: space.folder })).status;
    };
    expect(await statusFor("It MUST echo. It SHOULD be quick.")).toBe(0);
    expect(await statusFor("It MUST echo. It MUST be quick.")).toBe(1);
  });

  test("each attempt deploys an artifact of its own", () => {
    const { name } = jobs.report.steps.find(({ uses }) => uses?.includes("upload-pages-artifact")).with;
    expect([name, jobs.report.outputs.artifact]).toEqual([expect.stringContaining("github.run_attempt"), name]);
    expect(jobs.publish.steps[0].with.artifact_name).toContain("needs.report.outputs.artifact");
  });
});
