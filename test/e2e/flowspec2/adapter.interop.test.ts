import { spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ENV, exec, workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";
import { ADAPTER, EXAMPLE, python } from "./reference.ts";

const flow = (name) => JSON.parse(readFileSync(join(EXAMPLE, `flows/${name}.json`), "utf8"));
const lines = (...requests) =>
  requests.map((request, at) => JSON.stringify({ id: at + 1, kind: "flow", ...request })).join("\n");
const answersIn = (stdout) =>
  stdout
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => JSON.parse(line));

describeWith(["python<3.14"], "the flowspec2 adapter", () => {
  test("answers interleaved conversations from a file, keeps time by `now`, and never loads the CTK", () => {
    const space = workspace({
      requests: lines(
        { conversation: 1, input: flow("lost-property") },
        { conversation: 2, input: flow("lost-property") },
        { conversation: 1, input: { payload: {} } },
        { conversation: 2, input: { payload: {} } },
        { conversation: 1, input: { payload: {} }, now: "2025-01-01T00:04:00Z", last: true },
        { conversation: 2, input: { payload: {} }, now: "2025-01-01T00:06:00Z", last: true },
      ),
    });
    const file = openSync(space.path("requests"), "r");
    const run = spawnSync(python(), ["-X", "importtime", ADAPTER], {
      stdio: [file, "pipe", "pipe"],
      encoding: "utf8",
      env: ENV,
    });
    closeSync(file);
    expect(
      answersIn(run.stdout)
        .slice(4)
        .map(({ value }) => value.status),
    ).toEqual(["progress", "completed"]);
    expect(run.stderr).toContain("flowspec2.runtime");
    expect(run.stderr).not.toContain("flowspec2.authoring");
  });

  test("answers a request that it cannot serve with a fault, and goes on", async () => {
    const input = lines(
      { kind: "slugify", input: "" },
      { conversation: 99, input: { payload: {} } },
      { conversation: 3, input: {} },
      { conversation: 3, input: { gardener: "Ana" } },
      { conversation: 3, input: { payload: {} }, last: true },
    );
    const answers = answersIn((await exec(python(), [ADAPTER], { input })).stdout);
    expect(answers.map(({ id, ...rest }) => Object.keys(rest)[0])).toEqual([
      "fault",
      "fault",
      "value",
      "fault",
      "error",
    ]);
  });

  test.each([
    ["kiosk", "expected MODULE:NAME"],
    ["nowhere:PROFILE", "No module named 'nowhere'"],
    ["kiosk:Survey", "expected a FlowProfile, found Survey"],
  ])("says what is wrong with --profile %s", async (profile, message) => {
    const { status, stdout, stderr } = await exec(python(), [ADAPTER, "--profile", profile], { cwd: EXAMPLE });
    expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
    expect(stderr).toContain(message);
    expect(stderr).not.toContain("Traceback");
  });
});
