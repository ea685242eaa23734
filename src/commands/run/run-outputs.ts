// Which outputs a run has, and which earlier ones it replaces.

import { dirname, parse, resolve } from "node:path";
import { textOfHead } from "../../files/encoding.ts";
import { overwritten } from "../../files/project-files.ts";
import { isModule } from "../../files/read.ts";
import {
  type EarlierOutput,
  earlierReports,
  loadAndRemove,
  noteInputs,
  outlineOfReport,
  removeAfterRefusal,
} from "../../outputs/earlier-outputs.ts";
import { type LastPairs, lastPairs } from "../../outputs/last-pairs.ts";
import { earlierNativeReport } from "../../outputs/native-report.ts";
import { earlierViews, type Outputs } from "../../outputs/outputs.ts";
import { configHere, type Listener, Project, selectsCases } from "../../project/project.ts";
import { sourceOf } from "../../project/suites.ts";
import type { Target } from "../../project/targets.ts";
import type { View } from "../../render/view.ts";
import { hashOfSelection, type Pair, partInName, type SelectedPart } from "../../report/file-names.ts";
import { commandName } from "../../run/run.ts";
import { select } from "../../select/select.ts";
import type { Suite } from "../../suite/suite.ts";

type Request = Outputs & { readonly suite?: string | undefined };

/** What can still be made out of a suite that may not load. */
interface SuiteOutline extends Pick<Suite, "isNativeReport"> {
  readonly names: readonly string[];
}

const HEAD = 256 * 1024;
const WORD = /[^\s"',:[\]{}]+/g;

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
  const { out, junit, html } = (await import("../../documents/salvage.ts")).salvageTexts(file);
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
  const last = lastPairsOf(project, request.suite, outputs);
  // The loading may end the process, and then nothing more can be awaited.
  let ofRefused = await planRefusal(project, request, outputs, outlineByName);
  noteNamedInputs(project);
  const load = (): Promise<Target[]> =>
    resolveAll().catch(async (error: unknown) => {
      ofRefused = await planRefusal(project, request, outputs, outlineByContent);
      throw error;
    });
  // The config's own folder holds the config's pairs, so the report of one that has left it goes too.
  const isConfigsFolder = request.out === undefined;
  const targets = await loadAndRemove(project, load, (loaded) => {
    if (loaded === undefined) return ofRefused();
    const isReplaced = (pair: Pair, part: SelectedPart): boolean =>
      loaded.some((target) => isReplacedBy(project, target, target.entry.name, pair, part)) ||
      (isConfigsFolder && last?.has(pair) === true && isReplacedPart(project, part, () => undefined));
    return earlierOutputs(project, outputs, loaded[0]?.suite, isReplaced);
  });
  const pairs = targets.flatMap(({ suite, entry: { name } }) => (name ? { suite: suite.name, subject: name } : []));
  if (pairs.length > 0 && !selectsCases(project.options)) last?.replace(pairs);
  if (takesPlaceOfWhole(project, outputs.report))
    throw overwritten(
      outputs.report as string,
      "is the report of all cases",
      "Name another file, or use --out FOLDER.",
    );
  return targets;
}

/** Removes the earlier outputs of a run whose flags or options were refused. */
export async function abandonRun(project: Project, request: Request): Promise<void> {
  const ofRefused = await planRefusal(project, request, await outputsOf(project, request), outlineByContent);
  noteNamedInputs(project);
  removeAfterRefusal(project, ofRefused());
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
  project: Project,
  outputs: Outputs,
  suite: Pick<Suite, "isNativeReport"> | undefined,
  isReplaced: (pair: Pair, part: SelectedPart) => boolean,
): EarlierOutput[] {
  const { out, report, nativeReport } = outputs;
  return [
    [takesPlaceOfWhole(project, report) ? undefined : report, "report"],
    ...(out === undefined ? [] : earlierReports(out, isReplaced)),
    ...earlierViews(outputs),
    ...earlierNativeReport(suite ?? {}, nativeReport),
  ];
}

/** Whether a partial run names a whole report that has its pair's plain name, which `site` and `diff` go by. */
function takesPlaceOfWhole({ options }: Project, file: string | undefined): boolean {
  if (file === undefined || (!selectsCases(options) && options.shard === undefined)) return false;
  const held = outlineOfReport(file);
  return held !== undefined && held.selection === undefined && partInName(file, held) !== undefined;
}

/** What the same command line, whatever its selection, last wrote into its folder. */
function lastPairsOf({ options }: Project, suite: string | undefined, { out }: Outputs): LastPairs | undefined {
  if (out === undefined) return undefined;
  const { command, url, name, subject, root, config = configHere() } = options;
  const source = command ? [process.cwd(), command, url, name] : [config && resolve(config), subject];
  return lastPairs(out, [source, suite && resolve(suite), root]);
}

/** Runs a command that has no name. Which reports it replaces is known only once it has greeted, or never will. */
export function runUnnamed<Done extends { readonly views: readonly View[] }>(
  project: Project,
  request: Request & { readonly out: string },
  target: Target,
  run: () => Promise<Done>,
): Promise<Done> {
  const last = lastPairsOf(project, request.suite, request);
  return loadAndRemove(project, run, (done) => {
    const name = done?.views[0]?.report.subject.name;
    if (name !== undefined) last?.replace([{ suite: target.suite.name, subject: name }]);
    const nameFor = (pair: Pair): string => name ?? (last?.has(pair) ? pair.subject : commandName(project.options));
    return earlierReports(request.out, (pair, part) => isReplacedBy(project, target, nameFor(pair), pair, part));
  });
}

const isReplacedBy = (
  project: Project,
  target: Target,
  name: string | undefined,
  pair: Pair,
  part: SelectedPart,
): boolean =>
  pair.suite === target.suite.name &&
  pair.subject === name &&
  isReplacedPart(project, part, () => partOf(project, target).only);

/** A run of all cases outdates the reports of selections too. A selection replaces only its own. */
function isReplacedPart(
  { options }: Project,
  { only, shard }: SelectedPart,
  ownHash: () => string | undefined,
): boolean {
  if (shard !== options.shard?.replace(/\b0+/g, "")) return false;
  return !selectsCases(options) || (only !== undefined && only === (ownHash() ?? only));
}

/** Which of its cases a target's report is named for. */
export function partOf({ options }: Project, { suite, selection }: Target): SelectedPart {
  try {
    const only = selectsCases(options) ? hashOfSelection(select(suite, selection).selection) : undefined;
    return { only, shard: options.shard };
  } catch {
    // The run reports what is wrong with the selection.
    return { shard: options.shard };
  }
}

/** Lists the earlier outputs of a refused run. A report is its own only if something in the run's files names it. */
async function planRefusal(
  project: Project,
  request: Request,
  outputs: Outputs,
  outline: (suite: string, folder?: string) => SuiteOutline | Promise<SuiteOutline>,
): Promise<() => EarlierOutput[]> {
  if ((outputs.out ?? outputs.nativeReport) === undefined)
    return () => earlierOutputs(project, outputs, undefined, () => false);
  const { command, name, subject, config: file = configHere() } = project.options;
  const config = command ? undefined : await project.config().catch(() => undefined);
  // Any word of a config that does not load may be a name.
  const words = command || config || !file ? [] : (textOfHead(file, HEAD).match(WORD) ?? []);
  const entries = config ? await project.entriesFor(request.suite) : [];
  const suites = await Promise.all(entries.map(({ suite }) => outline(suite, config?.folder)));
  if (request.suite === undefined) {
    const paths = words.filter((word) => /\.\w+$/.test(word));
    suites.push({ names: words }, ...(await Promise.all(paths.map((path) => outline(path, dirname(file ?? "."))))));
  } else if (suites.length === 0) suites.push(await outline(request.suite));
  const subjects = command
    ? [name ?? commandName(project.options)]
    : (subject ?? config?.subjects.map((entry) => entry.name) ?? words);
  const last = lastPairsOf(project, request.suite, outputs);
  const isOwn = (pair: Pair): boolean =>
    last?.has(pair) || (subjects.includes(pair.subject) && suites.some(({ names }) => names.includes(pair.suite)));
  const isReplaced = (pair: Pair, part: SelectedPart): boolean =>
    isOwn(pair) && isReplacedPart(project, part, () => undefined);
  return () => earlierOutputs(project, outputs, suites[0], isReplaced);
}

/** Goes by a module's literal names, or else by the file's name, and so loads nothing. */
function outlineByName(suite: string, folder = "."): SuiteOutline {
  const text = isModule(suite) ? textOfHead(resolve(folder, suite), HEAD) : "";
  const names = Array.from(text.matchAll(/\bname["']?\s*:\s*(["'`])(.+?)\1/g), (match) => match[2] as string);
  return { names: names.length > 0 ? names : [parse(suite).name.replace(/\.suite$/, "")] };
}

async function outlineByContent(suite: string, folder?: string): Promise<SuiteOutline> {
  const source = await sourceOf(suite, folder).catch(() => undefined);
  if (typeof source === "object") return { ...source, names: [source.name] };
  const isData = source !== undefined && !isModule(source);
  const name = isData ? (await import("../../documents/salvage.ts")).salvageTexts(source).name : undefined;
  return name === undefined ? outlineByName(suite, folder) : { names: [name] };
}
