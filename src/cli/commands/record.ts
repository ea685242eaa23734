import { existsSync } from "node:fs";
import { InvalidArgumentError } from "commander";
import { InvigilError } from "../../errors.ts";
import { type RecordSettings, record } from "../../explore/record/record.ts";
import { build, chosenSubjects, openConfig, subjectOf } from "../../project/subjects.ts";
import { sourceOf } from "../../project/suites.ts";
import { printRecording } from "../../render/terminal/recording.ts";
import { isModule } from "../../suite/load.ts";
import type { Definer } from "../main.ts";
import { addConnectOptions, addSelectOptions, addSuiteOptions, type ConnectFlags } from "../options.ts";
import { paint, print, warn } from "../print.ts";
import { progressDisplay } from "../progress.ts";

interface Flags extends RecordSettings, ConnectFlags {
  readonly config?: string;
  readonly subject?: string;
}

function once(file: string, earlier: string | undefined): string {
  if (earlier !== undefined) throw new InvalidArgumentError("Name one file at a time.");
  return file;
}

const define: Definer = (program, subjectCommand) => {
  const command = program
    .command("record")
    .description("fill in a suite file's missing oracles from a reference implementation")
    .usage("<suite> [options] [-- command [arg...]]")
    .showHelpAfterError('A subject\'s command goes after "--". See invigil record --help.')
    .argument("<suite>", "a suite file")
    .option("--update", "also replace the oracles that the subject does not satisfy")
    .option("--inputs <file>", "add a case for each JSON line of this file; the suite need not exist", once)
    .option("--kind <kind>", "the kind of those cases (the suite's; for a new suite, its name)")
    .option("--config <file>", "where --subject is defined (invigil.yaml)")
    .option("--subject <name>", "record from this subject of the config");
  addConnectOptions(addSelectOptions(addSuiteOptions(command))).action(async (file: string, flags: Flags) => {
    await refuseUnlessFile(file, flags);
    const entry = await entryOf(flags, subjectCommand);
    const { subject, options } = subjectOf(entry, flags);
    await build(entry);
    const progress = progressDisplay(file);
    const settings = { ...flags, ...options, onProgress: progress.update };
    const recording = await record(file, subject, settings).finally(progress.clear);
    print(printRecording(file, recording, paint));
    recording.warnings.forEach(warn);
    process.exitCode = recording.unrecorded.length + recording.problems.length > 0 ? 1 : 0;
  });
};
export default define;

async function refuseUnlessFile(file: string, flags: Flags): Promise<void> {
  const { inputs, kind } = flags;
  if (inputs !== undefined && (flags.filter ?? flags.case ?? flags.tag ?? flags.shard)) {
    throw new InvigilError("--inputs cannot go with a selection of cases, which would leave the new ones out");
  }
  if (kind !== undefined && inputs === undefined) throw new InvigilError("--kind is for the cases of --inputs");
  const isNew = inputs !== undefined && !existsSync(file) && /\.\w+$/.test(file);
  const source = isNew ? file : await sourceOf(file);
  if (typeof source === "string" && !isModule(source)) return;
  throw new InvigilError(`${file} makes its cases with code, so there is no text to write an oracle into`, {
    hint: "Record into a suite file. --inputs FILE.jsonl starts one.",
  });
}

async function entryOf(flags: Flags, command: readonly string[] | undefined): Promise<Parameters<typeof subjectOf>[0]> {
  if (command !== undefined) {
    if ((flags.config ?? flags.subject) === undefined) return { command };
    throw new InvigilError('--config and --subject choose from a config, and cannot go with a command after "--"');
  }
  const names = flags.subject === undefined ? undefined : [flags.subject];
  const subjects = chosenSubjects(await openConfig(flags.config), names);
  if (subjects.length === 1 && subjects[0]) return subjects[0];
  throw new InvigilError("record needs one subject: add --subject NAME", {
    hint: `The config has ${subjects.map(({ name }) => name).join(", ")}.`,
  });
}
