// Which outputs a run has, and which earlier ones it replaces. Where a broken file hides a name, any name counts.

import { dirname, resolve } from "node:path";
import { isModule } from "../documents/files.ts";
import { hashOfSelection, type Pair, type Part } from "../report/file-names.ts";
import { commandName } from "../run/run.ts";
import { select } from "../run/select.ts";
import type { Suite } from "../suite/suite.ts";
import {
  type EarlierOutput,
  earlierReports,
  loadAndRemove,
  noteInputs,
  removeAfterRefusal,
} from "./earlier-outputs.ts";
import { lastName } from "./last-name.ts";
import { earlierNativeReport } from "./native-report.ts";
import { earlierViews, type Outputs } from "./outputs.ts";
import { configHere, type Listener, Project, selectsCases } from "./project.ts";
import { sourceOf } from "./suites.ts";
import type { Target } from "./targets.ts";

type Request = Outputs & { readonly suite?: string | undefined };
type SuiteOutline = Partial<Pick<Suite, "name" | "isNativeReport">>;

/** The files that the request and the config ask for, even if the config has a mistake. */
export async function outputsOf(project: Project, request: Request): Promise<Outputs> {
  const { subject, command } = project.options;
  // The config's outputs describe a full run, so a partial run must not replace them.
  if ((request.suite ?? subject ?? command) !== undefined || selectsCases(project.options)) return request;
  const { out, junit, html } = (await project.config().catch(() => salvageOutputs(project))) ?? {};
  return { out, junit, html, ...request };
}

async function salvageOutputs({ options }: Project): Promise<Outputs> {
  const file = (options.config ?? configHere()) as string;
  const { out, junit, html } = (await import("../documents/salvage.ts")).salvageTexts(file);
  const path = (name: string | undefined): string | undefined =>
    name ? resolve(dirname(file), name.replaceAll("\\", "/")) : undefined;
  return { out: path(out), junit: path(junit), html: path(html) };
}

/** Resolves a run's targets with `resolveAll`, and removes its earlier outputs, even if that fails. */
export async function startRun(
  project: Project,
  request: Request,
  resolveAll: () => Promise<Target[]>,
): Promise<Target[]> {
  const outputs = await outputsOf(project, request);
  const subjects = await subjectNames(project, outputs);
  let suites: readonly SuiteOutline[] = [{}];
  noteNamedInputs(project);
  const load = (): Promise<Target[]> =>
    resolveAll().catch(async (error: unknown) => {
      suites = await outlineSuites(project, request.suite, outputs);
      throw error;
    });
  return loadAndRemove(project, load, (targets) => {
    if (targets === undefined) return earlierOfRefused(project, outputs, suites, subjects);
    return earlierOutputs(outputs, targets[0]?.suite, (pair, part) =>
      targets.some((target) => isReplacedBy(project, target, target.entry.name, pair, part)),
    );
  });
}

/** Removes the earlier outputs of a run whose flags or options were refused. */
export async function abandonRun(project: Project, request: Request): Promise<void> {
  const outputs = await outputsOf(project, request);
  const suites = await outlineSuites(project, request.suite, outputs);
  noteNamedInputs(project);
  removeAfterRefusal(project, earlierOfRefused(project, outputs, suites, await subjectNames(project, outputs)));
}

/** The same for a program, whose options may be anything. */
export function abandonConfig(config: string, given: unknown, listener: Listener): Promise<void> {
  const options = Object(given) as Record<string, unknown>;
  const texts = (name: string): string[] | undefined =>
    options[name] ? [options[name]].flat().map(String) : undefined;
  const lists = ["subject", "filter", "case", "tag", "exclude", "excludeTag"].map((name) => [name, texts(name)]);
  const project = new Project({ ...Object.fromEntries(lists), shard: texts("shard")?.[0], config }, listener);
  return abandonRun(project, { suite: texts("suite")?.[0] });
}

function noteNamedInputs(project: Project): void {
  const { failed, command = [] } = project.options;
  noteInputs(project, failed === undefined ? [] : [failed]);
  for (const word of command) project.files.onRead(resolve(word));
}

function earlierOutputs(
  outputs: Outputs,
  suite: SuiteOutline | undefined,
  isReplaced: (pair: Pair, part: Part) => boolean,
): EarlierOutput[] {
  const { out, report, nativeReport } = outputs;
  return [
    [report, "report"],
    ...(out === undefined ? [] : earlierReports(out, isReplaced)),
    ...earlierViews(outputs),
    ...earlierNativeReport(suite ?? {}, nativeReport),
  ];
}

function earlierOfRefused(
  project: Project,
  outputs: Outputs,
  suites: readonly SuiteOutline[],
  subjects: readonly string[] | undefined,
): EarlierOutput[] {
  const isReplaced = ({ suite, subject }: Pair, part: Part): boolean =>
    suites.some(({ name = suite }) => name === suite) &&
    (subjects?.includes(subject) ?? true) &&
    isReplacedPart(project, part, () => undefined);
  return earlierOutputs(outputs, suites[0], isReplaced);
}

/** The earlier reports in `out` of a target whose subject has this name. */
export const earlierReportsOf = (project: Project, out: string, target: Target, name: string): EarlierOutput[] =>
  earlierReports(out, (pair, part) => isReplacedBy(project, target, name, pair, part));

const isReplacedBy = (project: Project, target: Target, name: string | undefined, pair: Pair, part: Part): boolean =>
  pair.suite === target.suite.name &&
  pair.subject === name &&
  isReplacedPart(project, part, () => partOf(project, target).only);

/** A run of all cases outdates the reports of selections too. A selection replaces only its own. */
function isReplacedPart({ options }: Project, { only, shard }: Part, ownHash: () => string | undefined): boolean {
  if (shard !== options.shard?.replace(/\b0+/g, "")) return false;
  return !selectsCases(options) || (only !== undefined && only === (ownHash() ?? only));
}

/** Which of its cases a target's report is named for. */
export function partOf({ options }: Project, { suite, selection }: Target): Part {
  try {
    const only = selectsCases(options) ? hashOfSelection(select(suite, selection).selection) : undefined;
    return { only, shard: options.shard };
  } catch {
    // The run reports what is wrong with the selection.
    return { shard: options.shard };
  }
}

/** What a command that has no name, and gave no greeting, is taken to be called in `out`. */
export const presumedName = ({ options }: Project, out: string): string =>
  lastName(out, options) ?? commandName(options);

async function subjectNames(project: Project, { out }: Outputs): Promise<readonly string[] | undefined> {
  const { command, name, subject } = project.options;
  if (out === undefined) return [];
  if (subject !== undefined) return subject;
  if (name !== undefined) return [name];
  if (command !== undefined) return [presumedName(project, out)];
  return (await project.config().catch(() => undefined))?.subjects.map((entry) => entry.name);
}

async function outlineSuites(project: Project, name: string | undefined, outputs: Outputs): Promise<SuiteOutline[]> {
  if ((outputs.out ?? outputs.nativeReport) === undefined) return [];
  const config = project.options.command ? undefined : await project.config().catch(() => undefined);
  const entries = config ? await project.entriesFor(name) : [];
  const outline = async (suite: string, folder?: string): Promise<SuiteOutline> => {
    const source = await sourceOf(suite, folder).catch(() => undefined);
    if (typeof source !== "string") return source ?? {};
    return isModule(source) ? {} : { name: (await import("../documents/salvage.ts")).salvageTexts(source).name };
  };
  if (entries.length > 0) return Promise.all(entries.map(({ suite }) => outline(suite, config?.folder)));
  return [name === undefined ? {} : await outline(name)];
}
