import { randomInt } from "node:crypto";
import { resolve } from "node:path";
import { syntaxFor } from "../../documents/edit/editor.ts";
import { InvigilError } from "../../errors.ts";
import { type Comparison, compare } from "../../explore/compare/compare.ts";
import { writeFoundSuite } from "../../explore/compare/found-suite.ts";
import { type ComparedFlags, comparedOf } from "../../project/compare.ts";
import { refuseOverwriting, withBackUp } from "../../project/files.ts";
import { build, subjectOf } from "../../project/subjects.ts";
import { printComparison } from "../../render/terminal/comparison.ts";
import type { Suite } from "../../suite/suite.ts";
import { counted, visible } from "../../text/visible.ts";
import type { Definer } from "../main.ts";
import {
  addConnectOptions,
  addSelectOptions,
  addSuiteOptions,
  type ConnectFlags,
  collect,
  SUITE_HELP,
  wholeNumber,
} from "../options.ts";
import { paint, print, warn } from "../print.ts";
import { progressDisplay } from "../progress.ts";

interface Flags extends ComparedFlags, ConnectFlags {
  readonly cases?: number;
  readonly seed?: string;
  readonly out?: string;
  readonly shrink?: number;
  readonly errorNames?: boolean;
  readonly show?: number;
}

const define: Definer = (program, subjectCommand) => {
  const command = program
    .command("compare")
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
export default define;

async function compareAll(name: string | undefined, flags: Flags): Promise<void> {
  const { suite, select, entries } = await comparedOf(name, flags);
  const { out, seed = String(randomInt(1e9)), errorNames = false } = flags;
  if (out !== undefined) syntaxFor(out);
  const words = entries.flatMap(({ command, cwd }) => command.map((word) => resolve(cwd ?? ".", word)));
  refuseOverwriting(words, { suite: [out] });
  for (const entry of entries) await build(entry);
  const members = entries.map((entry) => subjectOf(entry, flags));
  const isSlow = members.some(({ subject }) => subject.transport === "exec");
  const { cases = isSlow ? 500 : 10_000, shrink = isSlow ? 10 : 200 } = flags;

  const displays = { asking: progressDisplay(`variations of ${suite.name}`), shrinking: progressDisplay("shrunk") };
  const comparison = await compare(suite, members, {
    select,
    cases,
    seed,
    shrink,
    errorNames,
    onProgress: (stage, progress) => displays[stage].update(progress),
  }).finally(displays.asking.clear);

  const { names, findings, disagreements } = comparison;
  print(printComparison(comparison, seed, paint, flags.show ?? 10));
  for (const [at, { warnings }] of findings.entries()) for (const text of warnings) warn(`${names[at]}: ${text}`);
  if (out !== undefined) print(visible(await written(out, suite, comparison, { ...flags, seed, errorNames })));
  process.exitCode = disagreements > 0 || findings.some(({ problems }) => problems.length > 0) ? 1 : 0;
}

async function written(
  out: string,
  suite: Suite,
  comparison: Comparison,
  settings: Parameters<typeof writeFoundSuite>[3],
): Promise<string> {
  if (comparison.causes.length === 0) return `${out} is not written: a suite needs a case.`;
  const { result: open, copy } = await withBackUp(out, () => writeFoundSuite(out, suite, comparison, settings));
  if (suite.wire.dialect) warn(`${out} is a plain suite file: it lacks the wire of ${suite.name}`);
  else if (suite.judge) warn(`${out} is a plain suite file: it lacks the judge of ${suite.name}`);
  const advice = ` No majority gave an oracle for ${counted(open, "case")}: write those, or let invigil record do it.`;
  return `Wrote ${out}${copy ? `, and kept the old one as ${copy}` : ""}.${open > 0 ? advice : ""}`;
}
