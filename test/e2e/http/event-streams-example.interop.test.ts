import { cpSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { installPackages } from "../../../scripts/npm-example.ts";
import { pythonEnv } from "../../../scripts/python-env.ts";
import { PROJECT, workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";

const EXAMPLE = join(PROJECT, "examples/event-streams");

function copyOfExample() {
  const copy = workspace();
  cpSync(EXAMPLE, copy.folder, { recursive: true });
  return copy;
}

describeWith(["python"], "three real clients of server-sent events", () => {
  beforeAll(() => installPackages(EXAMPLE));

  test("conform but for their pinned gaps, with the same bytes in two runs", async () => {
    const { invigil, read, json } = copyOfExample();
    const env = { VIRTUAL_ENV: dirname(dirname(pythonEnv(join(EXAMPLE, "requirements.txt")))) };
    for (const { status, output } of await Promise.all(
      ["a", "b"].map((out) => invigil(["run", "--out", out], { env })),
    )) {
      expect(status, output).toBe(0);
      expect(output).not.toContain("WARNING");
    }
    const reports = ["eventsource", "launchdarkly-js", "launchdarkly-python"].map(
      (name) => `event-streams.${name}.json`,
    );
    for (const report of reports) expect(read(`a/${report}`)).toBe(read(`b/${report}`));
    expect(reports.map((report) => json(`a/${report}`).counts)).toMatchObject([
      { pass: 46, gap: 7 },
      { pass: 42, gap: 11 },
      { pass: 41, gap: 12 },
    ]);
  });

  test.each([
    ["a character split between chunks", "chunks/split-character", "{ stream: !done }", "{}"],
    ["a CR and LF split between chunks", "chunks/split-crlf", "{ stream: !done })", '$&.replace(/\\r\\n?/g, "\\n")'],
    ["no Last-Event-ID", "reconnect/sends-the-last-id", '"Last-Event-ID":', '"X-Other":'],
    ["a stream left open", "connection/close-hangs-up", "_controller).abort()", "_controller)"],
  ])("a bug that is planted in one is found: %s", async (_, id, right, wrong) => {
    const { invigil, read, write, json } = copyOfExample();
    const library = "node_modules/eventsource/dist/index.js";
    write(library, read(library).replace(right, wrong));
    await invigil(["run", "--subject", "eventsource", "--case", id, "--report", "r.json"]);
    expect(json("r.json").results).toMatchObject([{ id, verdict: "fail", reason: "mismatch" }]);
  });
});
