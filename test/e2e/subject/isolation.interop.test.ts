import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { temporaryIn, workspace } from "../../support/invigil.ts";
import { isAlive, script, trial } from "../../support/subjects.ts";

/** Stores each input in the case's folder, and answers with what is there. It starts a helper, as a database might. */
const STORE = script(
  `if (r.input === "crash") process.exit(3);
  fs.appendFileSync(r.folder + "/log", r.input);
  return say({ value: fs.readFileSync(r.folder + "/log", "utf8") });`,
  {
    before: `const helper = require("node:child_process").spawn("sleep", ["600"], { stdio: "inherit" });
      helper.unref();
      fs.appendFileSync("pids", process.pid + " " + helper.pid + " ");`,
  },
);

const CASES = Array.from({ length: 600 }, (_, n) => ({
  id: `c${n}`,
  folder: true,
  input: "a",
  turns: [
    ...(n % 20 === 7 ? [{ restart: true }] : []),
    { input: n % 45 === 2 ? "crash" : "b", expect: { value: "ab" } },
  ],
}));

test.skipIf(process.platform === "win32")(
  "folders, restarts and crashes give one report with 1 and 4 jobs, and leave no folder or process",
  async () => {
    const reports: string[] = [];
    for (const jobs of ["1", "4"]) {
      const { folder } = workspace();
      const { report, read } = await trial(CASES, STORE, ["--jobs", jobs], { env: temporaryIn(folder) });
      expect([report.counts.pass, report.counts.fail, report.problems]).toEqual([586, 14, []]);
      expect([readdirSync(folder), read("pids").trim().split(" ").map(Number).filter(isAlive)]).toEqual([[], []]);
      reports.push(read("report.json"));
    }
    expect(reports[1]).toBe(reports[0]);
  },
  240_000,
);
