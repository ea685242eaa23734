import { type Command, InvalidArgumentError, Option } from "commander";
import { PRESET_NAMES } from "../presets/table.ts";
import type { ProjectOptions } from "../project/project.ts";
import { numberSchema } from "../settings/schemas.ts";
import { describeRange, describeSetting, flagOf, type Range, type Setting, scaleOf } from "../settings/setting.ts";
import { namesInGroups, SETTINGS, type SettingName } from "../settings/table.ts";

export const SUITE_HELP: string = `a suite file, a suite module, or a preset (${PRESET_NAMES.join(", ")})`;
export const LIMITS = "Limits:";

export const collect = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value];

function numberIn(range: Range, scale = 1): (text: string) => number {
  return (text) => {
    const number = /^(?:\d+\.?\d*|\.\d+)$/.test(text) ? +text * scale : undefined;
    if (numberSchema(range).safeParse(number).success) return number as number;
    throw new InvalidArgumentError(`It must be ${describeRange(range, true)}.`);
  };
}

/** For a flag of one command. */
export const wholeNumber = (min: number, max?: number): ((text: string) => number) => numberIn({ min, max });

/** Gives a command the flags of these settings. */
export function addSettings(command: Command, names: readonly SettingName[]): Command {
  for (const name of names) {
    const setting: Setting = SETTINGS[name];
    if (setting.type === "switch") command.option(flagOf(name), setting.help);
    if (setting.flag === undefined) continue;
    const help = describeSetting(setting) + (setting.type === "list" ? "; may be repeated" : "");
    const option = new Option(`${flagOf(name)} <${setting.flag}>`, help);
    if (setting.type === "number") option.argParser(numberIn(setting, scaleOf(setting)));
    if (setting.type === "list") option.argParser(collect);
    if (setting.type === "choice") option.choices(Object.keys(setting.choices));
    command.addOption(setting.isLimit ? option.helpGroup(LIMITS) : option);
  }
  return command;
}

export const addSuiteOptions = (command: Command): Command => addSettings(command, namesInGroups("load"));

export const addSelectOptions = (command: Command): Command =>
  addSettings(command, namesInGroups("select", "judge")).option(
    "--failed <report>",
    "only the cases that failed in this report, or in a folder of reports",
  );

/** Without the flags that belong to a single subject, since `compare` has several. */
export function addConnectOptions(command: Command): Command {
  const names = namesInGroups("subject", "connect").filter((name) => name !== "url" && name !== "name");
  return addSettings(command, names).option("--stderr", "show the subject's stderr as it comes");
}

export interface TargetFlags extends ProjectOptions {
  readonly stderr?: boolean;
}

/** All that `resolveTargets` reads. */
export function addTargetOptions(command: Command): Command {
  command
    .argument("[suite]", SUITE_HELP)
    .option("--config <file>", "the suites and subjects to run (invigil.yaml)")
    .option("--subject <name>", "only this subject of the config; may be repeated", collect)
    .option("--gaps <file>", "the subject's known failures; may be repeated", collect);
  return addConnectOptions(addSelectOptions(addSuiteOptions(addSettings(command, ["url", "name"]))));
}
