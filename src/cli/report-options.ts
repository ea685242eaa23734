import { type Command, Option } from "commander";
import type { ProjectOptions } from "../project/project.ts";
import type { StoredRequest } from "../project/stored-reports.ts";
import { DEFAULT_MAX_REPORT } from "../report/read.ts";
import { addSettings, addSuiteOptions, collect, LIMITS, SUITE_HELP, wholeNumber } from "./options.ts";
import { warn } from "./print.ts";
import { pairRoots, type SuiteFlag } from "./suite-roots.ts";

export function addReportOptions(command: Command): Command {
  const option = new Option("--max-report <MiB>", `size of a report (${DEFAULT_MAX_REPORT})`).helpGroup(LIMITS);
  return command.addOption(option.argParser(wholeNumber(1)));
}

export type StoredFlags = ProjectOptions & StoredRequest;

/** The reports, and the suites that they were made from. */
export function addStoredOptions(command: Command): Command {
  command
    .argument("<report...>", "report files, or folders of them")
    .option("--suite <suite>", `${SUITE_HELP}; may be repeated, each with its own --root`, collect)
    .option("--config <file>", "take the suites from this invigil.yaml");
  const given: SuiteFlag[] = [];
  for (const flag of ["suite", "root"] as const)
    command.on(`option:${flag}`, (value: string) => given.push({ flag, value }));
  return addReportOptions(addSuiteOptions(command)).hook("preAction", () => {
    if (command.getOptionValue("suite") === undefined) return;
    command.setOptionValue("suite", pairRoots(given, warn)).setOptionValue("root", undefined);
  });
}

/** What a rerun command needs, and a report does not say. */
export const addRerunOptions = (command: Command): Command => addSettings(command, ["transport"]);
