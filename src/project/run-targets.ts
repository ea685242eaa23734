import { shownPath, statOf } from "../documents/files.ts";
import { InvigilError, isInvigilError } from "../errors.ts";
import type { Case } from "../judge/case.ts";
import type { Gap } from "../judge/gaps.ts";
import { rerunOf } from "../render/rerun.ts";
import type { CutShortView, Unrun, View } from "../render/view.ts";
import type { Result } from "../report/report.ts";
import { CutShort } from "../run/bail.ts";
import type { FirstCases } from "../run/first-cases.ts";
import { commandName, type Run, type RunControls, type RunSettings, runSuite } from "../run/run.ts";
import { detailIn } from "../subject/answer.ts";
import { refuseBadNativeReport, writeNativeReport } from "./native-report.ts";
import { type Outputs, refuseBadOutputs, writeOutputs } from "./outputs.ts";
import { type Project, selectsCases } from "./project.ts";
import type { Target } from "./targets.ts";

export interface RunRequest extends Outputs, Pick<RunSettings, "shuffle" | "repeat"> {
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
  const gaps: Gap[][] = [];
  for (const target of targets) gaps.push(await gapsOf(target, project));
  const outputs = await outputsOf(project, targets, request);

  const finished: (readonly [Run, View])[] = [];
  const unfinished: Unrun[] = [];
  const firsts = targets.map((target) => events.first?.(target));
  let { bail } = request;
  for (const at of [...targets.keys()].sort((a, b) => Number(!firsts[a]) - Number(!firsts[b]))) {
    const target = targets[at] as Target;
    const pair = { suite: target.suite.name, subject: target.entry.name ?? commandName(target.entry.command) };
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
      if (bail !== undefined) bail -= report.counts.fail + report.counts.stale;
      events.judged?.(target, report.results);
      events.finished?.(view);
    } catch (error) {
      if (error instanceof CutShort) {
        const { subject, results, unjudged } = error.run;
        unfinished[at] = { ...pair, subject, cutShort: true };
        bail = 0;
        events.judged?.(target, results);
        events.cutShort?.({ ...detailsOf(project, target, error.run), ...pair, subject, results, unjudged });
        continue;
      }
      if (!isInvigilError(error)) throw error;
      unfinished[at] = pair;
      if (targets.length === 1) {
        await retireOutputs(project, target, outputs, [pair]);
        throw error;
      }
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
  { shuffle, repeat }: RunRequest = {},
  controls: RunControls = {},
): Promise<Run> {
  const { suite, selection, subject, options } = target;
  await target.build();
  const title = subject.name === undefined ? suite.name : `${subject.name} on ${suite.name}`;
  const progress = project.listener.progress?.(title);
  const settings = { ...options, ...selection, shuffle, repeat, onProgress: progress?.update };
  return runSuite(suite, subject, gaps, settings, controls).finally(progress?.clear);
}

/** The files to write, checked before any subject is built or started. */
async function outputsOf(project: Project, targets: readonly Target[], request: RunRequest): Promise<Outputs> {
  const { subject, command, shard } = project.options;
  // The config's outputs describe a full run, so a partial run must not replace them.
  const isWhole = !(request.suite ?? subject ?? command) && !selectsCases(project.options);
  const { out, junit, html } = (isWhole && (await project.config())) || {};
  const outputs = { out, junit, html, ...request };
  if (targets.length > 1 && (outputs.report ?? outputs.nativeReport) !== undefined) {
    const message = `a report is of one suite and one subject, and this run has ${targets.length} such pairs`;
    throw new InvigilError(message, { hint: "Use --out FOLDER, or name one suite and one --subject." });
  }
  // A subject that has no name yet gets one from its greeting, so its report is checked only when it is written.
  const pairs = targets.flatMap(({ suite, entry: { name } }) =>
    name === undefined ? [] : { suite: suite.name, subject: name, shard },
  );
  refuseBadOutputs(project, outputs, pairs);
  if (outputs.nativeReport !== undefined) refuseBadNativeReport(targets[0] as Target, outputs.nativeReport);
  return outputs;
}

/** Sees that no earlier output speaks for the only target, which could not run. Its own error is the one to report. */
async function retireOutputs(
  project: Project,
  target: Target,
  outputs: Outputs,
  unrun: readonly Unrun[],
): Promise<void> {
  const { warn } = project.listener;
  const { out, nativeReport } = outputs;
  if (out !== undefined && target.entry.name === undefined && statOf(out))
    warn(`this subject has no name, so an earlier report of it stays in ${shownPath(out)}. Give it one with --name`);
  try {
    await writeOutputs(project, [], outputs, unrun);
    if (nativeReport !== undefined) writeNativeReport(project, target.suite, nativeReport);
  } catch (error) {
    if (!isInvigilError(error)) throw error;
    warn(error.message);
  }
}

/** What a view knows beyond the results. */
function detailsOf(
  project: Project,
  { words: [before, after] }: Target,
  run: Pick<Run, "suite" | "answersOf" | "requestsOf">,
): Omit<View, "report"> {
  const { suite } = run;
  const caseOf = (id: string): Case | undefined => suite.byId.get(id);
  const detailOf = (id: string): string | undefined => detailIn(run.answersOf(caseOf(id) as Case));
  const requestsOf: View["requestsOf"] = (id) => run.requestsOf(caseOf(id) as Case);
  const rerun = rerunOf(project.listener.invocation, before, after);
  return { caseOf, detailOf, requestsOf, rerun, suiteWarnings: suite.warnings };
}

async function gapsOf({ gapsFiles, suite }: Target, { options, listener }: Project): Promise<Gap[]> {
  return gapsFiles.length === 0
    ? []
    : (await import("./gaps/read.ts")).readGaps(gapsFiles, suite, options, listener.warn);
}
