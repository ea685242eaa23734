import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { workspace } from "../../support/invigil.ts";
import { OUR_SPEC, OURS } from "./participants.ts";

/** A report's counts, with 0 for each verdict that is not given. */
export const counts = (some) => ({ pass: 0, fail: 0, gap: 0, stale: 0, unclaimed: 0, disabled: 0, ...some });

/** Selects all that a copy without `retries.vectors.json` has. */
export const WITHOUT_RETRIES = ["canonical_form", "resume", "rate_budget", "capabilities", "outbound_governor"].flatMap(
  (tag) => ["--tag", tag],
);

/** A scratch folder with a copy of our vectors, to alter and run. */
export function specCopy(from = OUR_SPEC) {
  const space = workspace();
  cpSync(join(from, "spec"), space.path("spec"), { recursive: true });
  return {
    ...space,
    /** Replaces the first occurrence of a text in a file under spec/, and gives its line. */
    edit(file, before, after) {
      const text = space.read(`spec/${file}`);
      if (!text.includes(before)) throw new Error(`${file} does not hold ${before}`);
      space.write(
        `spec/${file}`,
        text.replace(before, () => after),
      );
      return text.slice(0, text.indexOf(before)).split("\n").length;
    },
    async run(command = OURS, options = [], suite = "funora") {
      const result = await space.invigil([
        "run",
        suite,
        "--root",
        ".",
        "--report",
        "report.json",
        ...options,
        "--",
        ...command,
      ]);
      const report = existsSync(space.path("report.json")) ? space.json("report.json") : undefined;
      const failures = report?.results.filter(({ verdict }) => verdict === "fail");
      return {
        ...result,
        report,
        failures: failures && Object.fromEntries(failures.map(({ id, reason }) => [id, reason])),
      };
    },
    /**
     * The command of a process that relays to invigil-funora, and writes what `tamper(answer, request)` returns: an
     * answer, or a list of them. `tamper` is copied as source text, and may use `fs`.
     */
    faulty(tamper, ending = "") {
      space.write(
        "faulty.cjs",
        `const fs = require("node:fs");
const { createInterface } = require("node:readline");
const child = require("node:child_process").spawn(process.execPath, [${JSON.stringify(OURS[1])}]);
const requests = [];
createInterface({ input: process.stdin })
  .on("line", (line) => { requests.push(JSON.parse(line)); child.stdin.write(line + "\\n"); })
  .on("close", () => child.stdin.end());
let answered = 0;
createInterface({ input: child.stdout })
  .on("line", (line) => {
    for (const one of [(${tamper})(JSON.parse(line), requests[answered++])].flat()) console.log(JSON.stringify(one));
  })
  .on("close", () => { if (answered > 0) { ${ending} } });`,
      );
      return [process.execPath, "faulty.cjs"];
    },
  };
}
