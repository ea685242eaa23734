import { dirname, resolve } from "node:path";
import { Editor, syntaxFor } from "../../documents/edit/editor.ts";
import { InvigilError, messageOf } from "../../errors.ts";
import { isModule } from "../../files/read.ts";
import { coverageOf } from "../../gaps/matching.ts";
import { distinctFiles, fileKey, readGaps, readInputGaps } from "../../gaps/read.ts";
import { jsonEqual, quote, toJson, valueAt } from "../../json/index.ts";
import { writeGeneratedSuite } from "../../outputs/generated-suite.ts";
import type { SubjectEntry, SuiteEntry } from "../../project/config-file.ts";
import type { Project, SelectedSuite } from "../../project/project.ts";
import { type ProjectSubject, resolveSubject } from "../../project/subjects.ts";
import { sourceOf } from "../../project/suites.ts";
import { isHeldTo } from "../../project/targets.ts";
import { transportOf } from "../../subject/connect.ts";
import type { Suite } from "../../suite/suite.ts";
import { suggestion } from "../../text/nearest.ts";
import { splitCommand } from "../../text/shell.ts";
import { type CompareSettings, type Comparison, compare } from "./compare.ts";
import { casesToAdd, foundCases } from "./found-suite.ts";
import type { InputGap } from "./input-gaps.ts";

export interface CompareRequest extends Pick<CompareSettings, "seed" | "errorNames" | "seconds"> {
  readonly suite: string | undefined;
  readonly cases?: number;
  readonly shrink?: number;
  /** The suite file that the causes will be written to. */
  readonly out?: string;
  readonly onlyNew?: boolean;
  /** Whether the new causes will be added to the suite's own file. */
  readonly add?: boolean;
}

interface Compared {
  readonly suite: Suite;
  readonly comparison: Comparison;
  /** The suite's file as it was before the search, if cases are to be added to it. */
  readonly editor: Editor | undefined;
}

type Resolved = SelectedSuite & { readonly subjects: readonly ProjectSubject[]; readonly wanted: SuiteEntry | string };

const DEFAULT_CASES = 50_000;
/** Each variation and disagreement is remembered, so a search by time has a limit too. */
export const MAX_CASES = 1_000_000;

/** Compares the project's subjects on the named suite, or on the config's only one. */
export async function compareSubjects(project: Project, request: CompareRequest): Promise<Compared> {
  const { suite, selection, subjects, wanted } = await resolveCompared(project, request.suite);
  const editor = request.add ? await openSuiteFile(project, wanted) : undefined;
  const isGate = request.onlyNew || request.add || project.options.gaps !== undefined;
  const gate = isGate ? await gapsOf(project, suite, subjects) : undefined;
  if (request.out !== undefined) syntaxFor(request.out);
  project.files.refuseOverwriting({ suite: [request.out] });
  for (const subject of subjects) await subject.build();
  const isSlow = subjects.some(({ subject }) => transportOf(subject).processPerCase);
  const usual = isSlow ? 500 : DEFAULT_CASES;
  const { cases = request.seconds === undefined ? usual : MAX_CASES, shrink = isSlow ? 10 : 200 } = request;
  const { progress } = project.listener;
  const displays = { asking: progress?.(`variations of ${suite.name}`), shrinking: progress?.("shrunk") };
  const comparison = await compare(suite, subjects, {
    ...request,
    select: selection,
    cases,
    shrink,
    gate,
    warn: project.listener.warn,
    onProgress: (stage, state) => displays[stage]?.update(state),
  }).finally(displays.asking?.clear);
  return { suite, comparison, editor };
}

async function gapsOf(
  { options, listener }: Project,
  suite: Suite,
  subjects: readonly ProjectSubject[],
): Promise<CompareSettings["gate"]> {
  const paths = [options.gaps ?? subjects.flatMap(({ entry }) => entry.gaps ?? [])].flat();
  const gaps: InputGap[] = [];
  const files = subjects.map((): string[] => []);
  for (const path of distinctFiles(paths)) {
    const listing = subjects.flatMap(({ entry }, at) => (entry.gaps?.map(fileKey).includes(fileKey(path)) ? at : []));
    const owners = listing.length > 0 && listing.length < subjects.length ? listing : undefined;
    for (const at of owners ?? subjects.keys()) files[at]?.push(path);
    for (const gap of await readInputGaps([path], suite.name, options, listener.warn)) gaps.push({ ...gap, owners });
  }
  const kinds = [...new Set(suite.cases.map(({ kind }) => kind))];
  for (const { id, kind } of gaps) {
    if (kind === undefined || kinds.includes(kind)) continue;
    listener.warn(`the gap ${quote(id)} is for the kind ${quote(kind)}, which no case has. ${suggestion(kind, kinds)}`);
  }
  // Bare commands have no list of known failures, so only the suite's cases say what is accepted.
  if (paths.length === 0 && subjects.every(({ entry }) => entry.name === undefined)) return { gaps };
  return { gaps, caseGaps: await Promise.all(files.map((own) => readGaps(own, suite, options).then(coverageOf))) };
}

async function openSuiteFile(project: Project, wanted: SuiteEntry | string): Promise<Editor> {
  const [name, folder] = typeof wanted === "string" ? [wanted] : [wanted.suite, (await project.config())?.folder];
  const source = await sourceOf(name, folder);
  if (typeof source === "string" && !isModule(source)) return Editor.open(source, {}, project.options);
  const hint = 'Write the cases to a suite of their own with --out, or accept them in a gap with "inputs".';
  throw new InvigilError(`${name} makes its cases with code, so --add has no text to add to`, { hint });
}

/** Appends the new causes to the suite's own file. */
export function addToSuite(
  { files }: Project,
  editor: Editor,
  { suite, comparison }: Compared,
  { errorNames }: CompareRequest,
): { readonly added: number; readonly withoutOracle: number } {
  const cases = casesToAdd(suite, comparison, errorNames, dirname(resolve(editor.file)));
  // What the suite says of all its cases need not be said again.
  const unlessInherited = (key: string, value: unknown): unknown =>
    value !== undefined && jsonEqual(toJson(value), valueAt(editor.data, [key]) ?? null) ? undefined : value;
  const items = cases.map((each) =>
    toJson({ ...each, kind: unlessInherited("kind", each.kind), compare: unlessInherited("compare", each.compare) }),
  );
  if (items.length > 0) {
    editor.apply([{ type: "append", path: ["cases"], items }]);
    files.save(editor);
  }
  return { added: cases.length, withoutOracle: cases.filter(({ expect }) => expect === undefined).length };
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
    wanted,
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
  project: Project,
  file: string,
  { suite, comparison }: Compared,
  request: CompareRequest,
): Promise<{ readonly withoutOracle: number; readonly copy: string | undefined }> {
  const cases = foundCases(comparison, request.errorNames, dirname(resolve(file)));
  const copy = await writeGeneratedSuite(project, file, suite, {
    name: `${suite.name}-disagreements`,
    description: `Where ${comparison.names.join(", ")} disagree (seed ${request.seed}). An oracle is only the majority's answer.`,
    cases,
  });
  return { withoutOracle: cases.filter(({ expect }) => expect === undefined).length, copy };
}
