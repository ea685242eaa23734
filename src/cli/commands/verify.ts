import { type OfferedSuite, offeredSuites, suiteMismatch } from "../../commands/stored-reports.ts";
import { describeStanding } from "../../render/standing.ts";
import { printCounts } from "../../render/terminal/run.ts";
import { reportTitle } from "../../render/view.ts";
import { AlteredReport, readReportFile, reportFiles } from "../../report/read.ts";
import { visible } from "../../text/visible.ts";
import type { Definer } from "../main.ts";
import { openProject } from "../open-project.ts";
import { paint, print } from "../print.ts";
import { addStoredOptions, type StoredFlags } from "../report-options.ts";

const NO_SIGNATURE =
  "A digest is not a signature: it shows damage and careless edits, and whoever edits a report can compute a new one.";

export const define: Definer = (command) => {
  command
    .description("check that reports are unaltered and, given the suite, that they match it")
    .addHelpText("after", `\n${NO_SIGNATURE}`);
  addStoredOptions(command).action(async (paths: string[], flags: StoredFlags) => {
    const files = reportFiles(paths);
    const offers = await offeredSuites(openProject(flags), flags.suite);
    const sound = files.map((file) => verify(file, offers, flags));
    if (offers.length === 0) print("No suite was checked: --suite SUITE or --config FILE does that.");
    print(NO_SIGNATURE);
    process.exitCode = sound.every(Boolean) ? 0 : 1;
  });
};

function verify(file: string, offers: readonly OfferedSuite[], flags: StoredFlags): boolean {
  let failure: string | undefined;
  try {
    const { report } = readReportFile(file, flags);
    const mismatch = offers.length > 0 ? suiteMismatch(report, offers) : undefined;
    if (mismatch === undefined) {
      print(`${paint("green", "✓")} ${visible(file)} is unaltered${offers.length > 0 ? ", and is of this suite" : ""}`);
      print(`  It says: ${reportTitle(report)} ${describeStanding(report)}: ${printCounts(report.counts, paint)}`);
      return true;
    }
    failure = `${file}  is not of this suite: ${mismatch}`;
  } catch (error) {
    if (!(error instanceof AlteredReport)) throw error;
    failure = error.message;
  }
  print(`${paint("red", "✗")} ${visible(failure)}`);
  return false;
}
