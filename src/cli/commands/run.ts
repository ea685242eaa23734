import { rmSync } from "node:fs";
import { resolve } from "node:path";
import { statOf, writeAtomically } from "../../documents/files.ts";
import { InvigilError, isInvigilError } from "../../errors.ts";
import type { Gap } from "../../judge/gaps.ts";
import { refuseOverwriting } from "../../project/files.ts";
import { addOutputOptions, type OutputFlags, onGitHub, writeOutputs } from "../../project/outputs.ts";
import { gapsOf, runTarget, viewOf } from "../../project/run-targets.ts";
import { selectsCases } from "../../project/suites.ts";
import { type Target, targetsOf } from "../../project/targets.ts";
import { printRun } from "../../render/terminal/run.ts";
import { printSideBySide } from "../../render/terminal/side-by-side.ts";
import type { Unrun, View } from "../../render/view.ts";
import { conforms } from "../../report/report.ts";
import type { Run } from "../../run/run.ts";
import { counted, visible } from "../../text/visible.ts";
import type { Definer } from "../main.ts";
import { addTargetOptions, type TargetFlags, wholeNumber } from "../options.ts";
import { paint, print, printError, warn } from "../print.ts";

interface Flags extends TargetFlags, OutputFlags {
  readonly nativeReport?: string;
  readonly show?: number;
  readonly shuffle?: string;
  readonly repeat?: number;
}

const define: Definer = (program, subjectCommand) => {
  const command = program
    .command("run")
    .description("hold a subject to a suite, or each subject of invigil.yaml to each suite")
    .usage("[suite] [options] [-- command [arg...]]")
    .showHelpAfterError('A subject\'s command goes after "--". See invigil run --help.');
  addOutputOptions(addTargetOptions(command))
    .option("--native-report <file>", "write the suite's own kind of report, if it has one")
    .option("--show <n>", "failures to show in full (10)", wholeNumber(0))
    .option("--shuffle <seed>", "ask the cases in an order made from this seed")
    .option("--repeat <n>", "ask every case n times; its worst verdict counts", wholeNumber(1))
    .action((suite: string | undefined, flags: Flags) => runAll(suite, flags, subjectCommand));
};
export default define;

async function runAll(
  suite: string | undefined,
  flags: Flags,
  subjectCommand: readonly string[] | undefined,
): Promise<void> {
  const { targets, config } = await targetsOf(suite, flags, subjectCommand);
  refuseBadOutputs(targets, flags);
  const gaps: Gap[][] = [];
  for (const target of targets) gaps.push(await gapsOf(target));

  const runs: Run[] = [];
  const views: View[] = [];
  const unrun: Unrun[] = [];
  for (const [at, target] of targets.entries()) {
    try {
      const run = await runTarget(target, gaps[at] as Gap[], flags);
      const view = viewOf(target, run);
      print(printRun(view, paint, flags.show ?? (targets.length > 1 ? 3 : 10)));
      runs.push(run);
      views.push(view);
    } catch (error) {
      // One subject that won't start does not cost the others their run.
      if (targets.length === 1 || !isInvigilError(error)) throw error;
      print(`${paint("red", "✗")} ${visible(`${target.entry.name} on ${target.suite.name}`)}: could not run`);
      printError(error);
      unrun.push({ suite: target.suite.name, subject: target.entry.name as string });
    }
  }
  for (const each of new Set(targets.map((target) => target.suite))) {
    const reports = runs.filter((run) => run.suite === each).map(({ report }) => report);
    const resting = reports[0] && !reports[0].selection ? each.cases.length - reports[0].results.length : 0;
    if (resting > 0)
      print(visible(`${each.name} has ${counted(resting, "more case")}, for --tag ${each.optIn?.join(" or ")}.`));
    if (reports.length > 1) print(`\n${printSideBySide(reports, paint)}\n`);
  }
  if (flags.shuffle !== undefined) print(`The order came from --shuffle ${visible(flags.shuffle)}.`);

  // The config's files describe all of it, and a look at one case must not replace them.
  const whole = !(suite ?? flags.subject) && !selectsCases(flags);
  const { out, junit, html } = (whole && config) || {};
  if (views.length > 0) await writeOutputs(views, { out, junit, html, ...onGitHub(flags) }, unrun);
  if (flags.nativeReport !== undefined) writeNativeReport(runs[0] as Run, flags.nativeReport);
  process.exitCode = runs.length < targets.length ? 2 : runs.every(({ report }) => conforms(report)) ? 0 : 1;
}

function refuseBadOutputs(targets: readonly Target[], flags: Flags): void {
  const { report, junit, markdown, html, nativeReport } = flags;
  if (targets.length > 1 && (report ?? nativeReport) !== undefined) {
    const hint = "Use --out FOLDER, or name one suite and one --subject.";
    throw new InvigilError(`a report is of one suite and one subject, and this run has ${targets.length} such pairs`, {
      hint,
    });
  }
  refuseOverwriting(
    targets.flatMap(({ gapsFile, entry }) => [
      gapsFile,
      ...entry.command.map((word) => resolve(entry.cwd ?? ".", word)),
    ]),
    { report: [report], other: [junit, markdown, html, nativeReport] },
  );
  if (nativeReport === undefined) return;
  const [{ suite: only, select }] = targets as [Target];
  if (!only.nativeReport) throw new InvigilError(`the suite ${only.name} has no report format of its own`);
  if (select.filter ?? select.case ?? select.tag ?? select.shard) {
    throw new InvigilError("--native-report needs the whole suite: its format cannot say that cases were left out");
  }
}

function writeNativeReport({ suite, report, greeting, answersOf }: Run, file: string): void {
  if (report.problems.every(({ reason }) => reason === "gaps")) {
    writeAtomically(file, suite.nativeReport?.(suite.cases, suite.cases.map(answersOf), greeting) as string);
    return;
  }
  // An earlier run's file would be taken for this one's.
  if (statOf(file)?.isFile()) rmSync(file);
  warn(`there is no ${file} for this run: its format cannot hold the run's problems`);
}
