import { beforeAll, expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";
import { cloneInto, shell } from "../../support/shell.ts";
import { GUIDES, isExample, readPage } from "./page.ts";

const COMMAND = "npm run example retries";
const CLIENTS = ["got", "urllib3", "go-retryablehttp"];
// urllib3 retries at once, but on a busy machine that can take long enough to pass.
const FLAKY = "backoff/before-the-first-retry";

describeWith(["git", "python", "go"], "three real clients on the retry and paging spec", () => {
  const clone = workspace();
  const reportOf = (name) => clone.json(`out/retries/retries.${name}.json`);
  const idsOf = (name, verdict) =>
    reportOf(name).results.flatMap((result) => (result.verdict === verdict ? [result.id] : []));
  let run: Awaited<ReturnType<typeof shell>>;

  beforeAll(async () => {
    await cloneInto(clone.folder);
    run = await shell(COMMAND, clone.folder);
  });

  test("are the one example that the guides tell a reader to run", () => {
    expect(GUIDES.flatMap((guide) => readPage(guide).commands).filter(isExample)).toEqual([COMMAND]);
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
    expect(clone.read("out/retries/index.html")).toContain("go-retryablehttp");
    for (const name of CLIENTS) expect(clone.read(`out/retries/retries.${name}.json`)).not.toMatch(/127\.0\.0\.1:\d/);
  });
});
