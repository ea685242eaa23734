import { basename, dirname, join, resolve, sep } from "node:path";
import { Editor, syntaxFor } from "../documents/edit/editor.ts";
import { pathWithin } from "../documents/files.ts";
import { InvigilError, messageOf } from "../errors.ts";
import { type Comparison, compare } from "../explore/compare/compare.ts";
import { foundSuite } from "../explore/compare/found-suite.ts";
import { transportOf } from "../subject/connect.ts";
import type { Suite } from "../suite/suite.ts";
import { splitCommand } from "../text/split-command.ts";
import type { SubjectEntry } from "./config-file.ts";
import type { Project, SelectedSuite } from "./project.ts";
import { type ProjectSubject, resolveSubject } from "./subjects.ts";
import { isHeldTo } from "./targets.ts";

export interface CompareRequest {
  readonly suite: string | undefined;
  readonly cases?: number;
  readonly shrink?: number;
  readonly seed: string;
  readonly errorNames: boolean;
  /** The suite file that the causes will be written to. */
  readonly out?: string;
}

type Compared = { readonly suite: Suite; readonly comparison: Comparison };
type Resolved = SelectedSuite & { readonly subjects: readonly ProjectSubject[] };

/** Compares the project's subjects on the named suite, or on the config's only one. */
export async function compareSubjects(project: Project, request: CompareRequest): Promise<Compared> {
  const { suite, selection, subjects } = await resolveCompared(project, request.suite);
  if (request.out !== undefined) syntaxFor(request.out);
  project.files.refuseOverwriting({ suite: [request.out] });
  for (const subject of subjects) await subject.build();
  const isSlow = subjects.some(({ subject }) => transportOf(subject).processPerCase);
  const { cases = isSlow ? 500 : 10_000, shrink = isSlow ? 10 : 200 } = request;
  const { progress } = project.listener;
  const displays = { asking: progress?.(`variations of ${suite.name}`), shrinking: progress?.("shrunk") };
  const comparison = await compare(suite, subjects, {
    ...request,
    select: selection,
    cases,
    shrink,
    warn: project.listener.warn,
    onProgress: (stage, state) => displays[stage]?.update(state),
  }).finally(displays.asking?.clear);
  return { suite, comparison };
}

/** For `compare`, each item of the `subject` option is a name in the config, or else a URL or a command. */
async function resolveCompared(project: Project, name: string | undefined): Promise<Resolved> {
  const { options } = project;
  const config = await project.config();
  const named = (text: string): SubjectEntry | undefined => config?.subjects.find((each) => each.name === text);
  // If the suite and the commands are all given, ignore a config that happens to be in this folder.
  const usesConfig = name === undefined || options.config || (options.subject?.some(named) ?? true);
  const listed = usesConfig ? await project.entriesFor(name) : [];
  const wanted = name === undefined && listed.length > 1 ? undefined : (listed[0] ?? name);
  if (wanted === undefined) {
    const hint = config && `The config has ${listed.map(({ suite }) => suite).join(", ")}.`;
    throw new InvigilError("compare needs one suite: name it", { hint });
  }
  const entries =
    options.subject?.map(
      (text) =>
        named(text) ?? (/^https?:\/\/\S+$/.test(text) ? { command: [], url: text } : { command: wordsOf(text) }),
    ) ?? config?.subjects.filter((entry) => isHeldTo(entry, wanted));
  if (entries === undefined || entries.length < 2) {
    const hint = 'Give --subject "COMMAND" twice or more, or list the subjects in invigil.yaml.';
    throw new InvigilError("compare needs at least two subjects", { hint });
  }
  return {
    ...(await project.suite(wanted, "optional")),
    subjects: entries.map((entry) => resolveSubject(entry, project)),
  };
}

function wordsOf(command: string): string[] {
  try {
    return splitCommand(command);
  } catch (error) {
    throw new InvigilError(`--subject ${JSON.stringify(command)} ${messageOf(error)}`);
  }
}

/** Writes a case for each cause. `copy` names the file's old content, if that differed. */
export async function writeFoundSuite(
  { files, options, listener }: Project,
  file: string,
  { suite, comparison }: Compared,
  request: CompareRequest,
): Promise<{ readonly withoutOracle: number; readonly copy: string | undefined }> {
  const { resources: from, dialect } = suite.wire;
  const folder = dirname(resolve(file));
  // A suite file may only name a folder inside its own, so one that lies elsewhere is copied.
  const inside = from && pathWithin(folder, from);
  const resources = from && (inside === undefined ? `${basename(file)}.resources` : inside.replaceAll(sep, "/") || ".");
  const { data, withoutOracle } = foundSuite(suite, comparison, { ...request, resources, folder });
  const bytes = (await Editor.create(file, data, options)).bytes();
  if (from && resources && inside === undefined) files.copyFolder(from, join(folder, resources));
  const lacking = dialect ? "protocol" : suite.judge && "judge";
  if (lacking) listener.warn(`${file} is a plain suite file: it lacks the ${lacking} of ${suite.name}`);
  return { withoutOracle, copy: files.replaceKeepingCopy(file, bytes) };
}
