import { rm } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { dirname, resolve } from "node:path";
import { syntaxFor } from "../../documents/edit/editor.ts";
import { InvigilError } from "../../errors.ts";
import { caseToWrite } from "../../explore/generated-cases.ts";
import { idFor } from "../../explore/inputs.ts";
import { coverageOf } from "../../gaps/matching.ts";
import { readGaps } from "../../gaps/read.ts";
import { groupBy } from "../../group-by.ts";
import type { Case } from "../../judge/case.ts";
import { loadAndRemove } from "../../outputs/earlier-outputs.ts";
import { writeGeneratedSuite } from "../../outputs/generated-suite.ts";
import type { ProgressDisplay, Project } from "../../project/project.ts";
import { resolveTargets, type Target } from "../../project/targets.ts";
import { selectInMemory } from "../../select/select.ts";
import { transportOf } from "../../subject/connect.ts";
import { makeScratch, type Scratch } from "../../subject/process/scratch.ts";
import type { Suite } from "../../suite/suite.ts";
import { clipped } from "../../text/visible.ts";
import { subjectIn } from "./copy/copy.ts";
import { copying, FolderCopy } from "./copy/folder.ts";
import { listFolder, type Roots } from "./copy/listing.ts";
import { widerFolders } from "./copy/wider-folder.ts";
import { findSources, foldersToCopy, readSources } from "./find-sources.ts";
import { type MutateSettings, type Mutation, mutate, type Stage } from "./mutate.ts";
import type { Mutant } from "./source.ts";
import type { Copier } from "./subject-copy.ts";

export interface MutateRequest extends Pick<MutateSettings, "seed" | "errorNames" | "sample"> {
  readonly suite: string | undefined;
  readonly source: readonly string[];
  readonly cases?: number;
  readonly out?: string;
  readonly html?: string;
}

type Mutated = { readonly suite: Suite; readonly mutation: Mutation };

/** Measures the named suite, or the config's only one, on mutants of the project's one subject. */
export async function mutateSubject(project: Project, request: MutateRequest): Promise<Mutated> {
  const { options, listener } = project;
  const { suite, selection, entry, subject, gapsFiles } = await loadAndRemove(
    project,
    () => onlyTarget(project, request.suite),
    () => [[request.html, "mutation"]],
  );
  const files = findSources(request.source);
  const config = options.command ? undefined : await project.config();
  let roots = foldersToCopy(files, entry.cwd ?? ".", config ? [config.folder, "."] : []);
  const sources = await readSources(files, project);
  const covering = coverageOf(await readGaps(gapsFiles, suite, options, listener.warn));
  const cases = selectInMemory(suite, selection);
  if (request.out !== undefined) syntaxFor(request.out);
  project.files.refuseOverwriting({ suite: [request.out], mutation: [request.html] });

  const scratches: Scratch[] = [];
  const copierOf = (folders: Roots): Copier => {
    const listing = copying(() => listFolder(folders, files, entry.build !== undefined));
    let first: FolderCopy | undefined;
    return () => {
      const scratch = makeScratch();
      scratches.push(scratch);
      const copy = new FolderCopy(scratch.folder, listing, files, first);
      first ??= copy;
      return subjectIn(copy, folders[0], entry, project);
    };
  };
  const displays = new Map<Stage, ProgressDisplay | undefined>();
  try {
    const mutation = await mutate({ suite, covering }, cases, sources, {
      ...request,
      cases: request.cases ?? (transportOf(subject).processPerCase ? 100 : 4000),
      jobs: options.jobs ?? availableParallelism(),
      makeCopy: copierOf(roots),
      widen(failure) {
        const wider = widerFolders(roots, failure);
        roots = wider ?? roots;
        return wider && copierOf(wider);
      },
      warn: listener.warn,
      onProgress(stage, progress) {
        if (!displays.has(stage)) displays.set(stage, listener.progress?.(stage));
        displays.get(stage)?.update(progress);
        if (progress.done === progress.total) displays.get(stage)?.clear();
      },
    });
    return { suite, mutation };
  } finally {
    for (const display of displays.values()) display?.clear();
    // Installed packages are many files, which go several times faster together. `remove` deals with any that resist.
    await Promise.allSettled(scratches.map(({ folder }) => rm(folder, { recursive: true })));
    for (const scratch of scratches) scratch.remove();
  }
}

async function onlyTarget(project: Project, name: string | undefined): Promise<Target> {
  const usage = "mutate SUITE --source GLOB";
  if (project.options.command && name === undefined)
    throw new InvigilError("a suite must be named before the command", { hint: `invigil ${usage} -- COMMAND` });
  await project.subjects(usage);
  const targets = await resolveTargets(project, name);
  const [only] = targets as [Target];
  if (targets.length > 1) {
    const hint = `The config has ${targets.map(({ suite, entry }) => `${suite.name} for ${entry.name}`).join(", ")}.`;
    throw new InvigilError("mutate needs one suite and one subject: name the suite, or add --subject NAME", { hint });
  }
  if (only.subject.url !== undefined)
    throw new InvigilError("mutate must start the subject itself, and cannot use one that runs at a URL");
  return only;
}

/** Writes a case for each hole. Returns the name of a backup, if the file held something else. */
export function writeHolesSuite(
  project: Project,
  file: string,
  { suite, mutation }: Mutated,
  errorNames: boolean,
): Promise<string | undefined> {
  return writeGeneratedSuite(project, file, suite, {
    name: `${suite.name}-holes`,
    description: `Inputs that expose bugs which ${suite.name} misses (seed ${mutation.seed}). An oracle is only the subject's own answer.`,
    cases: holeCases(mutation, errorNames, dirname(resolve(file))),
  });
}

function describe({ source, start, from, to, replacement }: Mutant): string {
  const short = (code: string): string => clipped(code.replace(/\s+/g, " "), 60);
  return `${source.name}:${start.line}: ${short(source.text.slice(from, to))} → ${short(replacement)}`;
}

/** A case for each input that exposes a survivor, for a suite file in `folder`. Its oracles are the original's answers. */
function holeCases({ results }: Mutation, errorNames: boolean, folder: string): Case[] {
  const holes = results.flatMap(({ mutant, hole }) => (hole ? { ...hole, change: describe(mutant) } : []));
  return Array.from(groupBy(holes, ({ testCase }) => idFor(testCase)).values(), (same) => {
    const [{ testCase, original }] = same;
    const description = `Kills ${same.map(({ change }) => change).join(" | ")}`;
    return caseToWrite(testCase, original, { description, errorNames, folder });
  });
}
