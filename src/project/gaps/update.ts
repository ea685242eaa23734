import { Editor } from "../../documents/edit/editor.ts";
import { InvigilError } from "../../errors.ts";
import type { Report } from "../../report/report.ts";
import type { Run } from "../../run/run.ts";
import type { Project } from "../project.ts";
import { runTarget } from "../run-targets.ts";
import { resolveTargets, type Target } from "../targets.ts";
import { editGaps } from "./edit.ts";
import { applies, GAPS_FORMAT, gapsIn } from "./file.ts";
import { type GapFindings, revisionOf } from "./revision.ts";

export interface GapsUpdate {
  readonly file: string;
  /** Counts of failing cases added, of stale cases dropped, and of dropped names that match no case. */
  readonly added: number;
  readonly stale: number;
  readonly dead: number;
  /** The run's problems that no gap can excuse. */
  readonly problems: Report["problems"];
  /** Whether the next run will conform. */
  readonly conforms: boolean;
}

/** Runs each target that has a gaps file, and brings that file up to date. With `prune` it adds nothing. */
export async function* updateGaps(
  project: Project,
  name: string | undefined,
  prune: boolean,
): AsyncGenerator<GapsUpdate> {
  const all = await resolveTargets(project, name);
  const targets = all.filter(({ gapsFiles }) => gapsFiles.length > 0);
  refuseBadFiles(targets.length > 0 ? targets : all);
  const without = new Set(all.filter((target) => !targets.includes(target)).map(({ entry }) => entry.name));
  if (without.size > 0)
    project.listener.warn(`left out, as they have no "gaps" in the config: ${[...without].join(", ")}`);
  const listed = project.options.command ? [] : await project.entriesFor(undefined);
  for (const target of targets) yield await update(project, target, prune, (target.entry.suites ?? listed).length > 1);
}

function refuseBadFiles(targets: readonly Target[]): void {
  for (const { gapsFiles, entry } of targets) {
    const gapsFile = gapsFiles.at(-1);
    if (gapsFile === undefined && entry.place) {
      const hint = `Add one to it, such as "gaps: ${entry.name}.gaps.yaml", or choose others with --subject.`;
      throw new InvigilError(`the subject ${JSON.stringify(entry.name)} has no gaps file`, {
        place: entry.place(),
        hint,
      });
    }
    if (gapsFile === undefined) throw new InvigilError("name the gaps file with --gaps FILE");
    const other = targets.find((target) => target.gapsFiles.at(-1) === gapsFile && target.entry !== entry);
    if (other)
      throw new InvigilError(
        `${entry.name} and ${other.entry.name} share a gaps file, so each would undo the other's update`,
      );
  }
}

async function update(project: Project, target: Target, prune: boolean, severalSuites: boolean): Promise<GapsUpdate> {
  const file = target.gapsFiles.at(-1) as string;
  const { name } = target.suite;
  // With a width of 0 each id gets a line, which version control merges best.
  const editor = await Editor.open(file, { format: GAPS_FORMAT, gaps: [] }, { width: 0 });
  const all = gapsIn(editor.document()).gaps;
  const own = all.filter((gap) => applies(gap, name));
  const unscoped = severalSuites ? own.find((gap) => gap.suite === undefined) : undefined;
  if (unscoped) {
    const hint = "This subject has several suites, and an update for one would drop the others' gaps.";
    throw new InvigilError(`the gap ${JSON.stringify(unscoped.id)} must name its "suite"`, {
      place: unscoped.place?.(0),
      hint,
    });
  }

  const run = await runTarget(project, target, own);
  for (const warning of run.warnings) project.listener.warn(warning);
  const findings = findingsOf(run);
  const revision = revisionOf(own, prune ? { ...findings, failures: [] } : findings);
  editGaps(editor, all, own, revision, severalSuites || all.some((gap) => gap.suite) ? name : undefined);
  project.files.save(editor);
  const problems = run.report.problems.filter(({ reason }) => reason !== "gaps");
  return {
    file,
    added: revision.added.reduce((sum, gap) => sum + gap.cases.length, 0),
    stale: findings.stale.size,
    dead: run.report.problems.length - problems.length,
    problems,
    conforms: problems.length === 0 && !(prune && findings.failures.length > 0),
  };
}

function findingsOf({ report, suite, problems }: Run): GapFindings {
  const failures = report.results.flatMap(({ id, verdict, reason, answer }): GapFindings["failures"] => {
    if (verdict !== "fail" || reason === undefined) return [];
    if (reason !== "not-run") return [{ id, reason, skip: answer?.skip }];
    const cause = problems.find((problem) => problem.reason === "not-run");
    throw new InvigilError("some cases were not run, so the gaps file is left as it is", { hint: cause?.message });
  });
  const stale = new Set(report.results.filter(({ verdict }) => verdict === "stale").map(({ id }) => id));
  const wrong = report.results.filter(
    ({ verdict, reason, notReached }) => verdict === "gap" && reason === "mismatch" && !notReached,
  );
  const answered = report.results.some(({ verdict, answer }) => verdict === "pass" || verdict === "stale" || answer);
  if (!answered && report.selection === undefined) {
    const hint = "Fix the adapter first: invigil run shows how it fails.";
    throw new InvigilError("the subject answered no case, so the gaps file is left as it is", { hint });
  }
  return { ids: suite.byId, stale, merelyWrong: new Set(wrong.map(({ id }) => id)), failures };
}
