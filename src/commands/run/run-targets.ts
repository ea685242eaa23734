import { InvigilError, isInvigilError } from "../../errors.ts";
import type { Gap } from "../../gaps/matching.ts";
import type { Result } from "../../judge/result.ts";
import { refuseBadNativeReport } from "../../outputs/native-report.ts";
import { type Outputs, refuseBadOutputs } from "../../outputs/outputs.ts";
import type { Project } from "../../project/project.ts";
import type { Target } from "../../project/targets.ts";
import { rerunOf } from "../../render/rerun.ts";
import type { CutShortView, Unrun, View } from "../../render/view.ts";
import { countFailing } from "../../report/report.ts";
import type { FirstCases } from "../../run/ask.ts";
import { CutShort } from "../../run/cut-short.ts";
import { commandName, type Run, type RunControls, runSuite } from "../../run/run.ts";
import { secretsOf } from "../../secrets/secrets.ts";
import { pickSettings, type SettingsIn } from "../../settings/table.ts";
import { outputsOf, partOf, runUnnamed } from "./run-outputs.ts";

export interface RunRequest extends Outputs, SettingsIn<"run"> {
  /** A suite's name. The default is every suite of the config. */
  readonly suite?: string | undefined;
  /** Stops after this many failures, counted over all targets. */
  readonly bail?: number | undefined;
}

export interface RunEvents {
  finished?(view: View): void;
  couldNotRun?(pair: Unrun, error: InvigilError): void;
  /** `bail` stopped this target. */
  cutShort?(view: CutShortView): void;
  /** `bail` stopped the run before this target. */
  leftOut?(pair: Unrun): void;
  /** The cases to ask first. Targets that have some run before the others. */
  first?(target: Target): FirstCases | undefined;
  judged?(target: Target, results: Iterable<Result>): void;
}

export interface TargetRuns {
  readonly runs: readonly Run[];
  readonly views: readonly View[];
  readonly unrun: readonly Unrun[];
  /** The files that the request and the config ask for. */
  readonly outputs: Outputs;
}

/** A subject that won't start does not stop the others from running. */
export async function runTargets(
  project: Project,
  targets: readonly Target[],
  request: RunRequest,
  events: RunEvents,
): Promise<TargetRuns> {
  const outputs = await outputsOf(project, request);
  const { out } = outputs;
  const [unnamed] = targets.filter(({ entry }) => entry.name === undefined);
  const runAll = (): Promise<TargetRuns> => runEach(project, targets, request, events, outputs);
  if (out === undefined || unnamed === undefined) return runAll();
  return runUnnamed(project, { suite: request.suite, out }, unnamed, runAll);
}

async function runEach(
  project: Project,
  targets: readonly Target[],
  request: RunRequest,
  events: RunEvents,
  outputs: Outputs,
): Promise<TargetRuns> {
  const gaps: Gap[][] = [];
  for (const target of targets) gaps.push(await gapsOf(target, project));
  refuseBadRequest(project, targets, outputs);

  const finished: (readonly [Run, View])[] = [];
  const unfinished: Unrun[] = [];
  const firsts = targets.map((target) => events.first?.(target));
  let { bail } = request;
  for (const at of [...targets.keys()].sort((a, b) => Number(!firsts[a]) - Number(!firsts[b]))) {
    const target = targets[at] as Target;
    const pair = {
      suite: target.suite.name,
      subject: target.entry.name ?? commandName(target.entry),
    };
    if (bail !== undefined && bail <= 0) {
      unfinished[at] = { ...pair, cutShort: true };
      events.leftOut?.(unfinished[at]);
      continue;
    }
    try {
      const run = await runTarget(project, target, gaps[at] as Gap[], request, { bail, first: firsts[at] });
      const { report, problems, warnings, durations } = run;
      const view = { ...detailsOf(project, target, run), report, problems, warnings, durations };
      finished[at] = [run, view];
      if (bail !== undefined) bail -= countFailing(report);
      events.judged?.(target, report.results);
      events.finished?.(view);
    } catch (error) {
      if (error instanceof CutShort) {
        const { subject, results, unjudged } = error.run;
        unfinished[at] = { ...pair, subject, cutShort: true };
        bail = 0;
        events.judged?.(target, results);
        events.cutShort?.({
          ...detailsOf(project, target, error.run),
          ...pair,
          subject,
          results,
          unjudged,
          strict: target.options.strict,
        });
        continue;
      }
      if (!isInvigilError(error)) throw error;
      unfinished[at] = pair;
      // No report will say so, and it may be the cause.
      if (project.listener.leftOut) for (const message of target.suite.leftOut) project.listener.warn(message);
      events.couldNotRun?.(pair, error);
    }
  }
  // Both lists are in the targets' order, and have holes.
  const [runs, views] = [finished.flatMap(([run]) => run), finished.flatMap(([, view]) => view)];
  return { runs, views, unrun: unfinished.flat(), outputs };
}

export async function runTarget(
  project: Project,
  target: Target,
  gaps: readonly Gap[],
  request: RunRequest = {},
  controls: RunControls = {},
): Promise<Run> {
  const { suite, selection, subject, options } = target;
  await target.build();
  const title = subject.name === undefined ? suite.name : `${subject.name} on ${suite.name}`;
  const progress = project.listener.progress?.(title);
  const settings = { ...options, ...selection, ...pickSettings("run", request), onProgress: progress?.update };
  return runSuite(suite, subject, gaps, settings, controls).finally(progress?.clear);
}

/** Checks the outputs before any subject is built or started. */
function refuseBadRequest(project: Project, targets: readonly Target[], outputs: Outputs): void {
  if (targets.length > 1 && (outputs.report ?? outputs.nativeReport) !== undefined) {
    const message = `a report is of one suite and one subject, and this run has ${targets.length} such pairs`;
    throw new InvigilError(message, { hint: "Use --out FOLDER, or name one suite and one --subject." });
  }
  // A subject that has no name yet gets one from its greeting, so its report is checked only when it is written.
  const pairs = (outputs.out === undefined ? [] : targets).flatMap((target) => {
    const { suite, entry } = target;
    return entry.name === undefined ? [] : { suite: suite.name, subject: entry.name, ...partOf(project, target) };
  });
  refuseBadOutputs(project, outputs, pairs);
  if (outputs.nativeReport !== undefined) refuseBadNativeReport(targets[0] as Target, outputs.nativeReport);
}

/** What a view knows beyond the results. */
function detailsOf(
  project: Project,
  { subject, words: [before, after] }: Target,
  { suite, details }: Pick<Run, "suite" | "details">,
): Omit<View, "report"> {
  const { text } = secretsOf([subject], suite.files);
  const rerun = rerunOf(project.listener.invocation, before.map(text), after.map(text));
  return { ...details, rerun, loadedSuite: suite, suiteWarnings: suite.warnings };
}

async function gapsOf({ gapsFiles, suite }: Target, { options, listener }: Project): Promise<Gap[]> {
  return gapsFiles.length === 0
    ? []
    : (await import("../../gaps/read.ts")).readGaps(gapsFiles, suite, options, listener.warn);
}
