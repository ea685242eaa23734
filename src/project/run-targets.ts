import { InvigilError, isInvigilError } from "../errors.ts";
import type { Case } from "../judge/case.ts";
import type { Gap } from "../judge/gaps.ts";
import { rerunOf } from "../render/rerun.ts";
import type { Unrun, View } from "../render/view.ts";
import { type Run, type RunSettings, runSuite } from "../run/run.ts";
import { detailIn } from "../subject/answer.ts";
import { readGaps } from "./gaps/read.ts";
import type { Outputs } from "./outputs.ts";
import { type Project, selectsCases } from "./project.ts";
import type { Target } from "./targets.ts";

export interface RunRequest extends Outputs, Pick<RunSettings, "shuffle" | "repeat"> {
  /** A suite's name. The default is every suite of the config. */
  readonly suite?: string | undefined;
  readonly nativeReport?: string | undefined;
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
    gaps.push(await readGaps(target.gapsFiles, target.suite.name, project.options, project.listener.warn));
  refuseBadOutputs(project, targets, request);

  const [runs, views, unrun]: [Run[], View[], Unrun[]] = [[], [], []];
  for (const [at, target] of targets.entries()) {
    try {
      const run = await runTarget(project, target, gaps[at] as Gap[], request);
      runs.push(run);
      views.push(viewOf(project, target, run));
      events.finished?.(views.at(-1) as View);
    } catch (error) {
      if (targets.length === 1 || !isInvigilError(error)) throw error;
      unrun.push({ suite: target.suite.name, subject: target.entry.name as string });
      events.couldNotRun?.(unrun.at(-1) as Unrun, error);
    }
  }
  // The config's outputs describe a full run, so a partial run must not replace them.
  const isWhole = !(request.suite ?? project.options.subject) && !selectsCases(project.options);
  const { out, junit, html } = (isWhole && (await project.config())) || {};
  return { runs, views, unrun, outputs: { out, junit, html, ...request } };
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

function refuseBadOutputs({ files }: Project, targets: readonly Target[], request: RunRequest): void {
  const { report, junit, markdown, html, nativeReport } = request;
  if (targets.length > 1 && (report ?? nativeReport) !== undefined) {
    const message = `a report is of one suite and one subject, and this run has ${targets.length} such pairs`;
    throw new InvigilError(message, { hint: "Use --out FOLDER, or name one suite and one --subject." });
  }
  files.refuseOverwriting({ report: [report], other: [junit, markdown, html, nativeReport] });
  if (nativeReport === undefined) return;
  const [{ suite, selection }] = targets as [Target];
  if (!suite.nativeReport) throw new InvigilError(`the suite ${suite.name} has no report format of its own`);
  if (selectsCases(selection) || selection.shard !== undefined) {
    throw new InvigilError("--native-report needs the whole suite: its format cannot say that cases were left out");
  }
}

function viewOf(project: Project, { words: [before, after] }: Target, run: Run): View {
  const { report, suite, problems, warnings } = run;
  const caseOf = (id: string): Case | undefined => suite.byId.get(id);
  const detailOf = (id: string): string | undefined => detailIn(run.answersOf(caseOf(id) as Case));
  return { report, problems, warnings, caseOf, detailOf, rerun: rerunOf(project.listener.invocation, before, after) };
}
