import type { Command } from "commander";
import type { ProjectOptions } from "../project/project.ts";
import type { StoredRequest } from "../project/stored-views.ts";
import { DEFAULT_MAX_REPORT, HIGHEST_MAX_REPORT } from "../report/read.ts";
import { addSuiteOptions, collect, limit, SUITE_HELP, wholeNumber } from "./options.ts";

export function addReportOptions(command: Command): Command {
  const option = limit("--max-report <MiB>", `size of a report (${DEFAULT_MAX_REPORT})`);
  return command.addOption(option.argParser(wholeNumber(1, HIGHEST_MAX_REPORT)));
}

export type StoredFlags = ProjectOptions & StoredRequest;

/** The reports, and the suites that they were made from. */
export function addStoredOptions(command: Command): Command {
  command
    .argument("<report...>", "report files, or folders of them")
    .option("--suite <suite>", `${SUITE_HELP}; may be repeated`, collect)
    .option("--config <file>", "take the suites from this invigil.yaml");
  return addReportOptions(addSuiteOptions(command));
}
