import { randomInt } from "node:crypto";
import {
  addToSuite,
  type CompareRequest,
  compareSubjects,
  MAX_CASES,
  writeFoundSuite,
} from "../../commands/compare/command.ts";
import { InvigilError } from "../../errors.ts";
import { shownPath } from "../../files/read.ts";
import { comparisonData } from "../../render/comparison-data.ts";
import { jsonLine } from "../../render/json-line.ts";
import { printComparison } from "../../render/terminal/compare.ts";
import { counted, visible } from "../../text/visible.ts";
import type { Definer } from "../main.ts";
import { openProject } from "../open-project.ts";
import type { TargetFlags } from "../options.ts";
import { addConnectOptions, addSelectOptions, addSuiteOptions, collect, SUITE_HELP, wholeNumber } from "../options.ts";
import { paint, print, printStderr, warn } from "../print.ts";

interface Flags extends TargetFlags, Partial<CompareRequest> {
  readonly show?: number;
  readonly json?: boolean;
}

export const define: Definer = (command, subjectCommand) => {
  command
    .description("vary a suite's inputs, find those on which subjects disagree, and shrink them")
    .argument("[suite]", SUITE_HELP)
    .option("--subject <command>", "a command in quotes, or a subject of the config; twice or more", collect)
    .option("--config <file>", "the subjects to compare (invigil.yaml)")
    .option("--cases <n>", "variations to ask (50000; with exec, 500)", wholeNumber(0, MAX_CASES))
    .option("--seconds <n>", "ask variations for this long, in place of a fixed count", wholeNumber(1))
    .option("--only-new", "fail only for a cause that no gap or case of the suite accepts")
    .option("--gaps <file>", "known failures and accepted differences; may be repeated", collect)
    .option("--add", "add the new causes to the suite file")
    .option("--json", "every cause, as one line of JSON")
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
  const { comparison, editor } = compared;
  const { names, findings, disagreements, causes, unshrunk, inconclusive, interrupted } = comparison;
  const { json, show = 10, onlyNew = false } = flags;
  print(
    json ? jsonLine(comparisonData(comparison, seed)) : printComparison(comparison, paint, { seed, show, onlyNew }),
  );
  for (const [at, { warnings }] of findings.entries()) for (const text of warnings) warn(`${names[at]}: ${text}`);
  const say = (text: string, withoutOracle = 0): void => {
    const advice = ` No majority gave an oracle for ${counted(withoutOracle, "case")}: write those, or let invigil record do it.`;
    const line = visible(text + (withoutOracle > 0 ? advice : ""));
    if (json) printStderr(`${line}\n`);
    else print(line);
  };
  if (out !== undefined && causes.length === 0) say(`${out} is not written: a suite needs a case.`);
  else if (out !== undefined) {
    const { withoutOracle, copy } = await writeFoundSuite(project, out, compared, request);
    say(`Wrote ${out}${copy ? `, and kept the old one as ${copy}` : ""}.`, withoutOracle);
  }
  if (editor) {
    const { added, withoutOracle } = addToSuite(project, editor, compared, request);
    say(`Added ${counted(added, "case")} to ${shownPath(editor.file)}.`, withoutOracle);
  }
  const differs = onlyNew ? unshrunk > 0 || causes.some(({ isNew }) => isNew) : disagreements > 0;
  const fails = differs || findings.some(({ problems }) => problems.length > 0);
  if (!fails && !interrupted && onlyNew && inconclusive) {
    throw new InvigilError(`${inconclusive.why}, so a new cause may have been missed`, { hint: inconclusive.hint });
  }
  process.exitCode = interrupted ?? (fails ? 1 : 0);
}
