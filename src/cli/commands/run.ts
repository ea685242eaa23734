import { abandonRun, startRun } from "../../commands/run/run-outputs.ts";
import { type RunEvents, type RunRequest, runTargets } from "../../commands/run/run-targets.ts";
import { noteInputs } from "../../outputs/earlier-outputs.ts";
import { writeNativeReport } from "../../outputs/native-report.ts";
import { writeOutputs } from "../../outputs/outputs.ts";
import type { Project } from "../../project/project.ts";
import { resolveTargets, type Target } from "../../project/targets.ts";
import { printCutShort, printRun } from "../../render/terminal/run.ts";
import { printSideBySide } from "../../render/terminal/side-by-side.ts";
import { conforms } from "../../report/report.ts";
import { namesInGroups } from "../../settings/table.ts";
import { counted, visible } from "../../text/visible.ts";
import type { Definer } from "../main.ts";
import { openProject } from "../open-project.ts";
import { optimizeLaterFor } from "../optimize-later.ts";
import { addSettings, addTargetOptions, type TargetFlags, wholeNumber } from "../options.ts";
import { addOutputOptions, annotate, type OutputFlags, onGitHub, printUnrun, printWritten } from "../outputs.ts";
import { paint, print, printError } from "../print.ts";
import { onRefusedFlags } from "../refused-flags.ts";

interface Flags extends TargetFlags, OutputFlags, RunRequest {
  readonly show?: number;
  readonly watch?: boolean;
}

export const define: Definer = (command, subjectCommand) => {
  command
    .description("run a suite against a subject, or every suite and subject of invigil.yaml")
    .usage("[suite] [options] [-- command [arg...]]")
    .showHelpAfterError('A subject\'s command goes after "--". See invigil run --help.');
  addSettings(addOutputOptions(addTargetOptions(command)), namesInGroups("run"))
    .option("--native-report <file>", "write the suite's own kind of report, if it has one")
    .option("--show <n>", "failures to show in full (10)", wholeNumber(0))
    .option("--bail <n>", "stop after n failures, and write no report", wholeNumber(1))
    .option("--watch", "run again when a file changes, the last failures first")
    .action(async (suite: string | undefined, flags: Flags) => {
      const request = onGitHub({ ...flags, suite });
      const watched = flags.watch ? await (await import("../watch.ts")).enterWatch() : undefined;
      const events = watched && (await import("../watch.ts")).lastFailuresFirst(watched);
      // Each run's summary says what its suite left out.
      const project = openProject(flags, subjectCommand, watched?.files, { leftOut: () => {} });
      const resolveAll = (): Promise<Target[]> =>
        watched?.resolveTargets(project, suite) ??
        resolveTargets(project, suite, (subjects) => optimizeLaterFor(subjects.map(({ subject }) => subject)));
      const targets = await startRun(project, request, resolveAll);
      return runAll(project, targets, request, events);
    });
  onRefusedFlags<Flags>(command, ({ flags, args: [suite], inputs }) => {
    const project = openProject(flags, subjectCommand);
    noteInputs(project, inputs);
    return abandonRun(project, { ...flags, suite });
  });
};

async function runAll(project: Project, targets: readonly Target[], flags: Flags, events?: RunEvents): Promise<void> {
  const most = flags.show ?? (targets.length > 1 ? 3 : 10);
  const { runs, views, unrun, outputs } = await runTargets(project, targets, flags, {
    ...events,
    finished: (view) => print(printRun(view, paint, most)),
    cutShort: (view) => print(printCutShort(view, paint, most)),
    leftOut: printUnrun,
    couldNotRun(pair, error) {
      if (targets.length > 1) printUnrun(pair);
      printError(error);
    },
  });
  for (const each of new Set(targets.map((target) => target.suite))) {
    const reports = runs.filter((run) => run.suite === each).map(({ report }) => report);
    const optedOut = reports[0] && !reports[0].selection ? each.cases.length - reports[0].results.length : 0;
    if (optedOut > 0)
      print(visible(`${each.name} has ${counted(optedOut, "more case")}, for --tag ${each.optIn?.join(" or ")}.`));
    if (reports.length > 1) print(`\n${await printSideBySide(reports, paint)}\n`);
  }
  if (flags.shuffle !== undefined) print(`The order came from --shuffle ${visible(flags.shuffle)}.`);

  if (flags.annotations) await annotate(views, unrun);
  await writeOutputs(project, views, outputs, unrun);
  printWritten(views.length > 0 ? outputs : { html: outputs.html });
  const [{ suite }] = targets as [Target];
  if (flags.nativeReport !== undefined) {
    const why = unrun[0] && (unrun[0].cutShort ? "--bail stopped it" : "the subject could not run");
    writeNativeReport(project, suite, flags.nativeReport, runs[0]?.nativeReport(), why);
  }
  const allConform = unrun.length === 0 && runs.every(({ report }) => conforms(report));
  process.exitCode = unrun.some(({ cutShort }) => !cutShort) ? 2 : allConform ? 0 : 1;
}
