import { InvalidArgumentError } from "commander";
import { type CoverageRequest, findCoverage } from "../../commands/coverage.ts";
import { jsonLine } from "../../render/json-line.ts";
import { coverageData, printCoverage } from "../../render/terminal/coverage.ts";
import { percentOf, printPercent, talliesByLevel } from "../../report/coverage.ts";
import { secretsOf } from "../../secrets/secrets.ts";
import type { Definer } from "../main.ts";
import { openProject } from "../open-project.ts";
import { addSuiteOptions, SUITE_HELP, type TargetFlags } from "../options.ts";
import { printWritten } from "../outputs.ts";
import { paint, print, printStderr } from "../print.ts";
import { removeOnRefusedFlags } from "../refused-flags.ts";
import { addReportOptions } from "../report-options.ts";

interface Flags extends TargetFlags, CoverageRequest {
  readonly failUnder?: number;
  readonly json?: boolean;
}

function percentage(text: string): number {
  const percent = /^\d+(?:\.\d+)?%?$/.test(text) ? Number.parseFloat(text) : Infinity;
  if (percent <= 100) return percent;
  throw new InvalidArgumentError("It must be a number from 0 to 100.");
}

export const define: Definer = (command) => {
  command
    .description("list the requirements that have no case and, given reports, how each subject stands on the others")
    .argument("<suite>", SUITE_HELP)
    .argument("[report...]", "report files, or folders of them");
  addReportOptions(addSuiteOptions(command))
    .option("--fail-under <percent>", "exit 1 if a smaller share of the musts has a case", percentage)
    .option("--json", "every requirement, as one line of JSON")
    .option("--html <file>", "write a page of the requirements and the spec")
    .action(async (name: string, paths: string[], flags: Flags) => {
      const { failUnder = 0, json } = flags;
      const coverage = await findCoverage(openProject(flags), name, paths, flags);
      const { text } = secretsOf([], coverage.suite.files);
      print(text(json ? jsonLine(coverageData(coverage)) : await printCoverage(coverage, paint)));
      if (!json) printWritten(flags);
      const musts = talliesByLevel(coverage.requirements).find(({ level }) => level === "must");
      if (musts === undefined || percentOf(musts) >= failUnder) return;
      printStderr(`${printPercent(musts)} of the musts have a case, and --fail-under asks for ${failUnder}%.\n`);
      process.exitCode = 1;
    });
  removeOnRefusedFlags<Flags>(command, ({ html }) => [[html, "page"]]);
};
