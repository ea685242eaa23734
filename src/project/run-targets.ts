import { shownPath, statOf } from "../documents/files.ts";
import { InvigilError, isInvigilError } from "../errors.ts";
import type { Case } from "../judge/case.ts";
import type { Gap } from "../judge/gaps.ts";
import { rerunOf } from "../render/rerun.ts";
import type { Unrun, View } from "../render/view.ts";
import { commandName, type Run, type RunSettings, runSuite } from "../run/run.ts";
import { detailIn } from "../subject/answer.ts";
import { readGaps } from "./gaps/read.ts";
import { refuseBadNativeReport, writeNativeReport } from "./native-report.ts";
import { type Outputs, refuseBadOutputs, writeOutputs } from "./outputs.ts";
import { type Project, selectsCases } from "./project.ts";
import type { Target } from "./targets.ts";

export interface RunRequest extends Outputs, Pick<RunSettings, "shuffle" | "repeat"> {
  /** A suite's name. The default is every suite of the config. */
  readonly suite?: string | undefined;
}

export interface RunEvents {
  finished?(view: View): void;
  couldNotRun?(pair: Unrun, error: InvigilError): void;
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
  for (const target of targets)
    gaps.push(await readGaps(target.gapsFiles, target.suite, project.options, project.listener.warn));
  const outputs = await outputsOf(project, targets, request);

  const [runs, views, unrun]: [Run[], View[], Unrun[]] = [[], [], []];
  for (const [at, target] of targets.entries()) {
    try {
      const run = await runTarget(project, target, gaps[at] as Gap[], request);
      runs.push(run);
      views.push(viewOf(project, target, run));
      events.finished?.(views.at(-1) as View);
    } catch (error) {
      if (!isInvigilError(error)) throw error;
      unrun.push({ suite: target.suite.name, subject: target.entry.name ?? commandName(target.entry.command) });
      if (targets.length === 1) {
        await retireOutputs(project, target, outputs, unrun);
        throw error;
      }
      events.couldNotRun?.(unrun.at(-1) as Unrun, error);
    }
  }
  return { runs, views, unrun, outputs };
}

export async function runTarget(
  project: Project,
  target: Target,
  gaps: readonly Gap[],
  { shuffle, repeat }: RunRequest = {},
): Promise<Run> {
  const { suite, selection, subject, options } = target;
  await target.build();
  const title = subject.name === undefined ? suite.name : `${subject.name} on ${suite.name}`;
  const progress = project.listener.progress?.(title);
  const settings = { ...options, ...selection, shuffle, repeat, onProgress: progress?.update };
  return runSuite(suite, subject, gaps, settings).finally(progress?.clear);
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

function viewOf(project: Project, { words: [before, after] }: Target, run: Run): View {
  const { report, suite, problems, warnings } = run;
  const caseOf = (id: string): Case | undefined => suite.byId.get(id);
  const detailOf = (id: string): string | undefined => detailIn(run.answersOf(caseOf(id) as Case));
  const requestsOf: View["requestsOf"] = (id) => run.requestsOf(caseOf(id) as Case);
  const rerun = rerunOf(project.listener.invocation, before, after);
  return { report, problems, warnings, caseOf, detailOf, requestsOf, rerun, durations: run.durations };
}
