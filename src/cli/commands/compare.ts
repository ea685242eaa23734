import { randomInt } from "node:crypto";
import { InvigilError } from "../../errors.ts";
import { type CompareRequest, compareSubjects, writeFoundSuite } from "../../project/compare.ts";
import { printComparison } from "../../render/terminal/comparison.ts";
import { counted, visible } from "../../text/visible.ts";
import type { Definer } from "../main.ts";
import { openProject } from "../open-project.ts";
import type { TargetFlags } from "../options.ts";
import { addConnectOptions, addSelectOptions, addSuiteOptions, collect, SUITE_HELP, wholeNumber } from "../options.ts";
import { paint, print, warn } from "../print.ts";

interface Flags extends TargetFlags, Partial<CompareRequest> {
  readonly show?: number;
}

export const define: Definer = (command, subjectCommand) => {
  command
    .description("vary a suite's inputs, find those on which subjects disagree, and shrink them")
    .argument("[suite]", SUITE_HELP)
    .option("--subject <command>", "a command in quotes, or a subject of the config; twice or more", collect)
    .option("--config <file>", "the subjects to compare (invigil.yaml)")
    .option("--cases <n>", "variations to ask (10000; with exec, 500)", wholeNumber(0, 1_000_000))
    .option("--seed <seed>", "replays a run (a random one)")
    .option("--out <file>", "write a minimal case for each cause, as a suite file")
    .option("--error-names", "two refusals agree only if their names do")
    .option("--shrink <n>", "disagreeing inputs to shrink at most (200; with exec, 10)", wholeNumber(1))
    .option("--show <n>", "causes to show (10)", wholeNumber(0));
  addConnectOptions(addSelectOptions(addSuiteOptions(command))).action((name: string | undefined, flags: Flags) => {
    if (subjectCommand === undefined) return compareAll(name, flags);
    throw new InvigilError('compare takes no command after "--": give each as --subject "COMMAND"');
  });
};

async function compareAll(name: string | undefined, flags: Flags): Promise<void> {
  const project = openProject(flags);
  const { out, seed = String(randomInt(1e9)), errorNames = false } = flags;
  const request = { ...flags, suite: name, seed, errorNames };
  const compared = await compareSubjects(project, request);
  const { comparison } = compared;
  const { names, findings, disagreements } = comparison;
  print(printComparison(comparison, seed, paint, flags.show ?? 10));
  for (const [at, { warnings }] of findings.entries()) for (const text of warnings) warn(`${names[at]}: ${text}`);
  if (out !== undefined && comparison.causes.length === 0) {
    print(visible(`${out} is not written: a suite needs a case.`));
  } else if (out !== undefined) {
    const { withoutOracle, copy } = await writeFoundSuite(project, out, compared, request);
    const advice = ` No majority gave an oracle for ${counted(withoutOracle, "case")}: write those, or let invigil record do it.`;
    print(visible(`Wrote ${out}${copy ? `, and kept the old one as ${copy}` : ""}.${withoutOracle > 0 ? advice : ""}`));
  }
  process.exitCode = disagreements > 0 || findings.some(({ problems }) => problems.length > 0) ? 1 : 0;
}
