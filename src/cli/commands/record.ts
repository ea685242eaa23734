import { InvalidArgumentError } from "commander";
import { type RecordRequest, recordInto } from "../../commands/record/command.ts";
import { printRecording } from "../../render/terminal/record.ts";
import type { Definer } from "../main.ts";
import { openProject } from "../open-project.ts";
import { addConnectOptions, addSelectOptions, addSettings, addSuiteOptions, type TargetFlags } from "../options.ts";
import { paint, print, warn } from "../print.ts";

interface Flags extends RecordRequest, Omit<TargetFlags, "subject"> {
  readonly subject?: string;
}

function onlyOne(file: string, earlier: string | undefined): string {
  if (earlier !== undefined) throw new InvalidArgumentError("Name one file at a time, or their folder.");
  return file;
}

export const define: Definer = (command, subjectCommand) => {
  command
    .description("fill in a suite file's missing oracles from a reference implementation")
    .usage("<suite> [options] [-- command [arg...]]")
    .showHelpAfterError('A subject\'s command goes after "--". See invigil record --help.')
    .argument("<suite>", "a suite file")
    .option("--update", "also replace the oracles that the subject does not satisfy")
    .option("--any-error", "write a refusal as error: true, for subjects whose errors have other names")
    .option(
      "--inputs <path>",
      "add a case for each JSON line of this file or folder; the suite need not exist",
      onlyOne,
    )
    .option("--kind <kind>", "the kind of those cases (in a folder, each file's name; else the suite's kind or name)")
    .option("--config <file>", "where --subject is defined (invigil.yaml)")
    .option("--subject <name>", "record from this subject of the config");
  addSettings(command, ["url"]);
  addConnectOptions(addSelectOptions(addSuiteOptions(command))).action(async (file: string, flags: Flags) => {
    const subject = flags.subject === undefined ? undefined : [flags.subject];
    const recording = await recordInto(openProject({ ...flags, subject }, subjectCommand), file, flags);
    print(printRecording(file, recording, paint));
    recording.warnings.forEach(warn);
    process.exitCode = recording.unrecorded.length + recording.problems.length > 0 ? 1 : 0;
  });
};
