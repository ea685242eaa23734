import { shownPath, statOf } from "../../documents/files.ts";
import { InvigilError } from "../../errors.ts";
import { gapsFor, readGaps } from "../../project/gaps/file.ts";
import { revisionOf, type Standing } from "../../project/gaps/revision.ts";
import { editGaps } from "../../project/gaps/update.ts";
import { runTarget } from "../../project/run-targets.ts";
import { type Target, targetsOf } from "../../project/targets.ts";
import type { Run } from "../../run/run.ts";
import { counted, visible } from "../../text/visible.ts";
import type { Definer } from "../main.ts";
import { addTargetOptions, type TargetFlags } from "../options.ts";
import { print, warn } from "../print.ts";

interface Flags extends TargetFlags {
  readonly prune?: boolean;
}

const define: Definer = (program, subjectCommand) => {
  const command = program
    .command("gaps")
    .description("keep a gaps file up to date")
    .command("update")
    .description("write today's failures into the gaps file, and drop what is stale")
    .usage("[suite] [options] [-- command [arg...]]");
  addTargetOptions(command)
    .option("--prune", "only drop what is stale; add nothing")
    .action(async (suite: string | undefined, flags: Flags) => {
      const { targets: all, config } = await targetsOf(suite, flags, subjectCommand);
      const targets = all.filter(({ gapsFile }) => gapsFile !== undefined);
      refuseBadFiles(targets.length > 0 ? targets : all);
      const without = new Set(all.filter((target) => !targets.includes(target)).map(({ entry }) => entry.name));
      if (without.size > 0) warn(`left out, for having no "gaps" in the config: ${[...without].join(", ")}`);
      for (const target of targets) {
        const severalSuites = (target.entry.suites ?? config?.suites ?? []).length > 1;
        if (!(await update(target, flags, severalSuites))) process.exitCode = 1;
      }
    });
};
export default define;

function refuseBadFiles(targets: readonly Target[]): void {
  for (const { gapsFile, entry } of targets) {
    if (gapsFile === undefined && entry.place) {
      const hint = `Add one to it, such as "gaps: ${entry.name}.gaps.yaml", or choose others with --subject.`;
      throw new InvigilError(`the subject ${JSON.stringify(entry.name)} has no gaps file`, {
        place: entry.place(),
        hint,
      });
    }
    if (gapsFile === undefined) throw new InvigilError("name the gaps file with --gaps FILE");
    const other = targets.find((target) => target.gapsFile === gapsFile && target.entry !== entry);
    if (other)
      throw new InvigilError(
        `${entry.name} and ${other.entry.name} share a gaps file, so each would undo the other's update`,
      );
  }
}

/** Whether the next run will conform. */
async function update(target: Target, flags: Flags, severalSuites: boolean): Promise<boolean> {
  const file = target.gapsFile as string;
  const { name } = target.suite;
  const isNew = !statOf(file)?.size;
  const all = isNew ? [] : await readGaps(file);
  const own = gapsFor(name, all);
  const unscoped = severalSuites ? own.find((gap) => gap.suite === undefined) : undefined;
  if (unscoped) {
    const hint = "This subject has several suites, and an update for one would drop the others' gaps.";
    throw new InvigilError(`the gap ${JSON.stringify(unscoped.id)} must name its "suite"`, {
      place: unscoped.place?.(0),
      hint,
    });
  }

  const run = await runTarget(target, own, flags);
  run.warnings.forEach(warn);
  const standing = standingOf(run);
  const revision = revisionOf(own, flags.prune ? { ...standing, failures: [] } : standing);
  const added = revision.added.reduce((sum, gap) => sum + gap.cases.length, 0);
  const dead = run.report.problems.filter(({ reason }) => reason === "gaps").length;
  if (added > 0 || revision.narrowed.size > 0 || isNew) {
    editGaps(file, all, own, revision, severalSuites || all.some((gap) => gap.suite) ? name : undefined);
  }
  print(
    `${visible(shownPath(file))}: added ${counted(added, "failing case")}, dropped ${counted(standing.stale.size, "stale case")}` +
      `${dead > 0 ? ` and ${counted(dead, "name")} of no case` : ""}.`,
  );
  const problems = run.report.problems.filter(({ reason }) => reason !== "gaps");
  for (const { message } of problems) warn(`no gap can excuse this: ${message}`);
  return problems.length === 0 && !(flags.prune && standing.failures.length > 0);
}

function standingOf({ report, suite, problems }: Run): Standing {
  const failures = report.results.flatMap(({ id, verdict, reason, answer }): Standing["failures"] => {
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
    const hint = "Mend the adapter first: invigil run shows how it fails.";
    throw new InvigilError("the subject answered no case, so the gaps file is left as it is", { hint });
  }
  return { ids: suite.byId, stale, merelyWrong: new Set(wrong.map(({ id }) => id)), failures };
}
