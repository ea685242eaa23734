import { type Command, Option } from "commander";
import type { NamedSuite, StoredRequest } from "../commands/stored-reports.ts";
import { InvigilError } from "../errors.ts";
import type { ProjectOptions } from "../project/project.ts";
import { DEFAULT_MAX_REPORT } from "../report/read.ts";
import { addSettings, addSuiteOptions, collect, LIMITS, SUITE_HELP, wholeNumber } from "./options.ts";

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
  const suites: { -readonly [Key in keyof NamedSuite]: NamedSuite[Key] }[] = [];
  let hasStrayRoot = false;
  command.on("option:suite", (name: string) => suites.push({ name }));
  command.on("option:root", (root: string) => {
    const last = suites.at(-1);
    if (last && last.root === undefined) last.root = root;
    else hasStrayRoot = true;
  });
  return addReportOptions(addSuiteOptions(command)).hook("preAction", () => {
    if (suites.length === 0) return;
    if (suites.length > 1 && hasStrayRoot)
      throw new InvigilError("put each --root right after the --suite that it belongs to");
    const named = suites.length > 1 ? suites : [{ ...suites[0], root: command.getOptionValue("root") }];
    command.setOptionValue("suite", named).setOptionValue("root", undefined);
  });
}

/** What a rerun command needs, and a report does not say. */
export const addRerunOptions = (command: Command): Command => addSettings(command, ["transport"]);
