import { InvigilError } from "../../errors.ts";
import { distinctFiles, fileKey, gapsFor, requireFile } from "../../gaps/read.ts";
import { type OpenFile, openFile } from "../../gaps/update/open-file.ts";
import { type GapsUpdate, reconcile, type UpdateOptions } from "../../gaps/update/reconcile.ts";
import type { Config } from "../../project/config-file.ts";
import type { Project } from "../../project/project.ts";
import { resolveTargets, type Target } from "../../project/targets.ts";
import { capabilitiesOf } from "../../subject/connect.ts";
import { runTarget } from "../run/run-targets.ts";
import { belowConstant, refuseBrokenSubject } from "./broken-subject.ts";

/** Runs each target that has gaps files, and brings them up to date. With `prune` it excuses nothing new. */
export async function* updateGaps(
  project: Project,
  name: string | undefined,
  options: UpdateOptions,
): AsyncGenerator<GapsUpdate> {
  const all = await resolveTargets(project, name);
  const targets = all.filter(({ gapsFiles }) => gapsFiles.length > 0);
  const config = project.options.command ? undefined : await project.config();
  refuseBadFiles(targets.length > 0 ? targets : all, config);
  const without = new Set(all.filter((target) => !targets.includes(target)).map(({ entry }) => entry.name));
  if (without.size > 0)
    project.listener.warn(`left out, as they have no "gaps" in the config: ${[...without].join(", ")}`);
  for (const target of targets) yield await update(project, target, await openFiles(project, target, config), options);
}

function refuseBadFiles(targets: readonly Target[], config: Config | undefined): void {
  // A subject that is not selected would lose its gaps too.
  const users = [...targets, ...(config?.subjects ?? []).map((entry) => ({ entry, gapsFiles: entry.gaps }))];
  for (const { gapsFiles, entry } of targets) {
    const last = gapsFiles.at(-1);
    if (last === undefined && entry.place) {
      const hint = `Add one to it, such as "gaps: ${entry.name}.gaps.yaml", or choose others with --subject.`;
      throw new InvigilError(`the subject ${JSON.stringify(entry.name)} has no gaps file`, {
        place: entry.place(),
        hint,
      });
    }
    if (last === undefined) throw new InvigilError("name the gaps file with --gaps FILE");
    const other = users.find(
      (target) => target.entry !== entry && target.gapsFiles.map(fileKey).includes(fileKey(last)),
    );
    if (other)
      throw new InvigilError(
        `${entry.name} and ${other.entry.name} share a gaps file, so each would undo the other's update`,
        { hint: 'End the "gaps" of each with a file of its own, as in "gaps: [common.yaml, own.yaml]".' },
      );
  }
}

/** Only the last file may be new. */
async function openFiles(
  project: Project,
  { gapsFiles, entry, suite }: Target,
  config: Config | undefined,
): Promise<OpenFile[]> {
  const severalSuites = (entry.suites ?? config?.suites ?? []).length > 1;
  const sharedGapsFiles = new Set(
    config?.subjects.flatMap((other) => (other === entry ? [] : other.gaps.map(fileKey))),
  );
  const files: OpenFile[] = [];
  for (const path of distinctFiles(gapsFiles)) {
    const isLast = path === gapsFiles.at(-1);
    if (!isLast) requireFile(path);
    const isShared = !isLast && sharedGapsFiles.has(fileKey(path));
    const file = await openFile(path, suite.name, { ...project.options, isShared, severalSuites });
    const unscoped = severalSuites
      ? file.gaps.find((gap) => gap.suite === undefined && gap.inputs === undefined)
      : undefined;
    if (unscoped && !isShared) {
      throw new InvigilError(`the gap ${JSON.stringify(unscoped.id)} must name its "suite"`, {
        place: unscoped.place?.(0),
        hint: "This subject has several suites, and an update for one would drop the others' gaps.",
      });
    }
    files.push(file);
  }
  return files;
}

async function update(
  project: Project,
  target: Target,
  files: readonly OpenFile[],
  options: UpdateOptions,
): Promise<GapsUpdate> {
  // The run is not held to the pins, so that it tells which failures the gaps themselves excuse.
  const run = await runTarget(project, target, gapsFor(target.suite.name, files));
  for (const warning of run.warnings) project.listener.warn(warning);
  refuseBrokenSubject(run, capabilitiesOf(target.subject).adapter);
  const outcome = reconcile(files, run, options);
  // The last file takes what leaves the others, so it is saved first.
  for (const { editor, isShared } of files.toReversed()) if (!isShared) project.files.save(editor);
  for (const warning of [...outcome.warnings, await belowConstant(run)]) if (warning) project.listener.warn(warning);
  return outcome;
}
