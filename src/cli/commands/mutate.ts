import { randomInt } from "node:crypto";
import { type MutateRequest, mutateSubject, writeHolesSuite } from "../../commands/mutate/command.ts";
import { jsonLine } from "../../render/json-line.ts";
import { mutationData } from "../../render/mutation/data.ts";
import { printMutationPage } from "../../render/mutation/page.ts";
import { printMutation } from "../../render/terminal/mutate.ts";
import { visible } from "../../text/visible.ts";
import type { Definer } from "../main.ts";
import { openProject } from "../open-project.ts";
import { addTargetOptions, collect, type TargetFlags, wholeNumber } from "../options.ts";
import { paint, print, printStderr } from "../print.ts";
import { removeOnRefusedFlags } from "../refused-flags.ts";

interface Flags extends TargetFlags, Partial<MutateRequest> {
  readonly source: readonly string[];
  readonly show?: number;
  readonly json?: boolean;
}

export const define: Definer = (command, subjectCommand) => {
  command
    .description("plant small bugs in a copy of the subject, and write the cases that the suite lacks to catch them")
    .usage("[suite] --source <glob> [options] [-- command [arg...]]")
    .showHelpAfterError('Put a glob in quotes, and a subject\'s command after "--". See invigil mutate --help.')
    .requiredOption("--source <glob>", "the files to mutate, or after ! to leave out; may be repeated", collect)
    .option("--out <file>", "write a case for each hole, as a suite file")
    .option("--html <file>", "write a page with the source and its mutants")
    .option("--json", "print Stryker's mutation-testing-report-schema")
    .option("--sample <n>", "try only this many mutants (all)", wholeNumber(1))
    .option("--seed <seed>", "replays a run (a random one)")
    .option("--cases <n>", "inputs to try on each survivor (4000; with exec, 100)", wholeNumber(0, 1_000_000))
    .option("--error-names", "two refusals differ if their names do")
    .option("--show <n>", "holes to show (10)", wholeNumber(0));
  addTargetOptions(command).action(async (suite: string | undefined, flags: Flags) => {
    const project = openProject(flags, subjectCommand);
    const { out, html, json, seed = String(randomInt(1e9)), errorNames = false } = flags;
    const mutated = await mutateSubject(project, { ...flags, suite, seed, errorNames });
    const { mutation } = mutated;
    print(json ? jsonLine(mutationData(mutation)) : printMutation(mutation, paint, flags.show ?? 10));
    const note = (text: string): void => (json ? printStderr(`${text}\n`) : print(visible(text)));
    const hasHoles = mutation.results.some(({ hole }) => hole);
    if (out !== undefined && hasHoles) {
      const copy = await writeHolesSuite(project, out, mutated, errorNames);
      note(
        `Wrote ${out}${copy ? `, and kept the old one as ${copy}` : ""}. Check its oracles against the spec: they are the subject's own answers.`,
      );
    } else if (out !== undefined) {
      note(`${out} is not written: a suite needs a case.`);
    }
    if (html !== undefined) {
      project.files.write(html, printMutationPage(mutation), "mutation");
      note(`Wrote ${html}.`);
    }
    process.exitCode = hasHoles ? 1 : mutation.unsearched > 0 ? 2 : 0;
  });
  removeOnRefusedFlags<Flags>(command, ({ html }) => [[html, "mutation"]]);
  const jobs = command.options.find(({ long }) => long === "--jobs");
  if (jobs) jobs.description = "mutants at once (one for each core)";
};
