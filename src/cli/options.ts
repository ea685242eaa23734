import { type Command, InvalidArgumentError, Option } from "commander";
import { MIB } from "../documents/files.ts";
import { HIGHEST_MAX_DEPTH } from "../json/index.ts";
import { PRESET_NAMES } from "../presets/table.ts";
import type { ProjectOptions } from "../project/project.ts";
import { TRANSPORT_HELP, TRANSPORT_NAMES } from "../subject/connect.ts";
import { ISOLATION_HELP, ISOLATIONS } from "../subject/isolation.ts";

export const SUITE_HELP: string = `a suite file, a suite module, or a preset (${PRESET_NAMES.join(", ")})`;

export const collect = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value];

export function wholeNumber(least: number, most: number = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && +text >= least && +text <= most) return +text;
    const range = most === Number.MAX_SAFE_INTEGER ? `, ${least} or more` : ` from ${least} to ${most}`;
    throw new InvalidArgumentError(`It must be a whole number${range}.`);
  };
}

export function amount(unit: string, scale = 1): (text: string) => number {
  return (text) => {
    if (/^(?:\d+\.?\d*|\.\d+)$/.test(text)) return +text * scale;
    throw new InvalidArgumentError(`It must be a number of ${unit}, such as 10 or 0.5.`);
  };
}

export function addSuiteOptions(command: Command): Command {
  return command
    .option("--root <path>", "the location of the suite's data")
    .addOption(limit("--max-file <MiB>", "size of a suite's file (128; YAML 8)").argParser(amount("MiB", MIB)))
    .addOption(limit("--max-depth <n>", "nesting of a value (1000)").argParser(wholeNumber(1, HIGHEST_MAX_DEPTH)));
}

export function addSelectOptions(command: Command): Command {
  return command
    .option("--filter <glob>", "only cases whose id matches; may be repeated", collect)
    .option("--case <id>", "only this case; may be repeated", collect)
    .option("--tag <tag>", "only cases with this tag; may be repeated", collect)
    .option("--exclude <glob>", "leave out cases whose id matches; may be repeated", collect)
    .option("--exclude-tag <tag>", "leave out cases with this tag; may be repeated", collect)
    .option("--failed <report>", "only the cases that failed in this report, or in a folder of reports")
    .option("--shard <i/n>", "only the ith of n shards, from 1");
}

export function addConnectOptions(command: Command): Command {
  return command
    .addOption(new Option("--transport <how>", TRANSPORT_HELP).choices(TRANSPORT_NAMES))
    .option("--refusal-status <n>", "with exec, the exit status that is a refusal (1)", wholeNumber(1, 255))
    .option(
      "--refuses <name>",
      "with exec or command, an uncaught exception that is a refusal; may be repeated",
      collect,
    )
    .option(
      "--jobs <n>",
      "processes at once (1; with a process for each case, one for each core)",
      wholeNumber(1, 1024),
    )
    .addOption(new Option("--isolate <how>", ISOLATION_HELP).choices(ISOLATIONS))
    .option("--timeout <seconds>", "time to wait for each answer; 0 for no limit (10)", amount("seconds"))
    .option("--stderr", "show the subject's stderr as it comes")
    .addOption(limit("--start-timeout <seconds>", "time to greet; 0 for no limit (60)").argParser(amount("seconds")))
    .addOption(limit("--max-line <MiB>", "size of one answer (32)").argParser(amount("MiB", MIB)))
    .addOption(limit("--max-stderr <KiB>", "stderr kept to show with a crash (64)").argParser(amount("KiB", 1024)));
}

export const urlOption = (): Option =>
  new Option("--url <url>", "in place of a command: an HTTP server that is already running");

export interface TargetFlags extends ProjectOptions {
  readonly stderr?: boolean;
}

/** All that `resolveTargets` reads. */
export function addTargetOptions(command: Command): Command {
  command
    .argument("[suite]", SUITE_HELP)
    .option("--config <file>", "the suites and subjects to run (invigil.yaml)")
    .option("--subject <name>", "only this subject of the config; may be repeated", collect)
    .option("--gaps <file>", "the subject's known failures; may be repeated", collect)
    .addOption(urlOption())
    .option("--name <name>", "the subject's name in the report");
  return addConnectOptions(addSelectOptions(addSuiteOptions(command)));
}

export const limit = (flags: string, description: string): Option =>
  new Option(flags, description).helpGroup("Limits:");
