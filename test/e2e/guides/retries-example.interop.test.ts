import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { exec, PROJECT, workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";

const CLIENTS = ["got", "urllib3", "go-retryablehttp"];
// urllib3 retries at once, but on a busy machine that can take long enough to pass.
const FLAKY = "backoff/before-the-first-retry";

describeWith(["python", "go"], "three real clients on the retry and paging spec", () => {
  const out = workspace();
  const reportOf = (name) => out.json(`retries.${name}.json`);
  const idsOf = (name, verdict) =>
    reportOf(name).results.flatMap((result) => (result.verdict === verdict ? [result.id] : []));
  let run: Awaited<ReturnType<typeof exec>>;

  beforeAll(async () => {
    const example = join(PROJECT, "examples/retries/run.ts");
    run = await exec(process.execPath, ["--import", "tsx", example, "--out", out.folder, "--html", out.path("a.html")]);
  });

  test("each conforms but for its pinned gaps", () => {
    expect(run.status, run.output).toBe(0);
    expect(run.output).not.toContain("WARNING");
    const outcomes = CLIENTS.map((name) => [
      reportOf(name).subject.version,
      idsOf(name, "gap").filter((id) => name !== "urllib3" || id !== FLAKY).length,
    ]);
    expect(outcomes).toEqual([
      ["14.6.5", 2],
      ["2.8.1", 3],
      ["0.7.8", 7],
    ]);
  });

  test("every case is passed by some client, so no gap hides a mistake in the suite", () => {
    const passed = new Set(CLIENTS.flatMap((name) => idsOf(name, "pass")));
    expect([...passed].sort()).toEqual(
      reportOf("got")
        .results.map(({ id }) => id)
        .sort(),
    );
  });

  test("the page is written, and no report holds an address", () => {
    expect(out.read("a.html")).toContain("go-retryablehttp");
    for (const name of CLIENTS) expect(out.read(`retries.${name}.json`)).not.toMatch(/127\.0\.0\.1:\d/);
  });
});
