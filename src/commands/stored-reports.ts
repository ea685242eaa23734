import { InvigilError } from "../errors.ts";
import { statOf } from "../files/read.ts";
import { canonicalJson, quote } from "../json/index.ts";
import type { Case } from "../judge/case.ts";
import { maskedCase } from "../judge/evidence/masked.ts";
import type { Result } from "../judge/result.ts";
import { lazyMap } from "../list.ts";
import { noteInputs } from "../outputs/earlier-outputs.ts";
import { Project } from "../project/project.ts";
import { repeatedFlags, resolveTargets } from "../project/targets.ts";
import { rerunOf } from "../render/rerun.ts";
import type { Unrun, View } from "../render/view.ts";
import { caseDigest, keyOfCase, suiteDigest } from "../report/digests.ts";
import { maskedReport } from "../report/masked.ts";
import type { StoredReport } from "../report/merge.ts";
import { jsonFilesIn, type ReadReportOptions, readReports } from "../report/read.ts";
import { codeDiffers, type Report, requirementsOf } from "../report/report.ts";
import { findSuiteMismatch } from "../report/verify.ts";
import { secretsOf } from "../secrets/secrets.ts";
import { NothingSelected, select } from "../select/select.ts";
import type { Suite } from "../suite/suite.ts";

/** A suite of the command line. */
export interface NamedSuite {
  readonly name: string;
  readonly root?: string | undefined;
}

export type StoredView = View & { readonly file: string };

export interface StoredViews {
  readonly views: readonly StoredView[];
  /** The pairs of `--config` that have no report. */
  readonly unrun: readonly Unrun[];
}

export interface StoredRequest extends ReadReportOptions {
  /** The suites that the reports were made from. */
  readonly suite?: readonly NamedSuite[];
}

/** A suite that the command line names, to be matched with the reports. */
export interface OfferedSuite {
  readonly suite: Suite;
  readonly digest: string;
  /** The arguments of a rerun, for each subject of the config that runs this suite. */
  readonly words: Map<string | undefined, readonly string[]>;
}

export const offerOf = (suite: Suite): OfferedSuite => ({
  suite,
  digest: suiteDigest(lazyMap(suite.cases, keyOfCase), suite.resourcesDigest),
  words: new Map(),
});

/** Loads the suites of stored reports, from `names` and `--config`. A config that is not named is ignored. */
export async function offeredSuites(project: Project, names: readonly NamedSuite[] = []): Promise<OfferedSuite[]> {
  const { config, root } = project.options;
  if (root !== undefined && config === undefined && names.length === 0)
    throw new InvigilError("--root locates a suite's data, but no --suite is given");
  const offers = new Map<Suite, OfferedSuite>();
  const offer = (suite: Suite, subject: string | undefined, words: readonly string[]): void => {
    if (!offers.has(suite)) offers.set(suite, offerOf(suite));
    offers.get(suite)?.words.set(subject, words);
  };
  const offerFrom = async (from: Project, name: string | undefined): Promise<void> => {
    if (config === undefined) {
      offer((await from.suite(name as string)).suite, undefined, [name as string, ...repeatedFlags(from.options)]);
    } else {
      for (const { suite, entry, words } of await resolveTargets(from, name)) offer(suite, entry.name, words[0]);
    }
  };
  if (config !== undefined && names.length === 0) await offerFrom(project, undefined);
  const { options, listener, files } = project;
  for (const { name, root } of names) await offerFrom(new Project({ ...options, root }, listener, files), name);
  return [...offers.values()];
}

/** The suite that a report was made from, or failing that one of its name. */
function suiteFor({ suite }: Report, offers: readonly OfferedSuite[]): OfferedSuite | undefined {
  const named = offers.filter((offer) => offer.suite.name === suite.name);
  const sameCases = [...named, ...offers].filter(({ digest }) => digest === suite.digest);
  return sameCases.find((offer) => offer.suite.codeDigest === suite.code) ?? sameCases[0] ?? named[0];
}

/**
 * Views of stored reports, with details from the given suites for the cases that are unchanged. Those of a whole run
 * are held to the config: a pair that it lacks is left out, and one that has no report could not run.
 */
export async function readViews(
  project: Project,
  paths: readonly string[],
  { suite: names, maxReport }: StoredRequest,
  isWholeRun: boolean,
): Promise<StoredViews> {
  const stored = readStored(project, paths, { maxReport });
  const offers = await offeredSuites(project, names);
  const isHeldToConfig = isWholeRun && project.options.config !== undefined;
  const isWholeConfig = isHeldToConfig && !names?.length;
  if (
    !isWholeConfig &&
    offers.length > 0 &&
    stored.length > 0 &&
    !stored.some(({ report }) => suiteFor(report, offers))
  ) {
    const listed = (list: readonly string[]): string => [...new Set(list)].map(quote).join(", ");
    const hint = `They are of ${listed(stored.map(({ report }) => report.suite.name))}.`;
    throw new InvigilError(`no report is of the suite ${listed(offers.map(({ suite }) => suite.name))}`, { hint });
  }
  const views = await viewsOf(project, stored, offers, (report, offer) => {
    const isRun = ({ suite, words }: OfferedSuite): boolean =>
      suite.name === report.suite.name && words.has(report.subject.name);
    return (isWholeConfig || (isHeldToConfig && offer !== undefined)) && !offers.some(isRun);
  });
  return { views, unrun: isWholeRun ? unreported(offers, views) : [] };
}

export function readStored(project: Project, paths: readonly string[], options: ReadReportOptions): StoredReport[] {
  noteInputs(project, paths);
  return readReports(paths.flatMap(reportsIfAny), { maxReport: options.maxReport });
}

export async function viewsOf(
  project: Project,
  stored: readonly StoredReport[],
  offers: readonly OfferedSuite[],
  isDropped?: (report: Report, offer: OfferedSuite | undefined) => boolean,
): Promise<StoredView[]> {
  const { warn, invocation } = project.listener;
  const anySuite = ["SUITE", ...repeatedFlags({ transport: project.options.transport })];
  const distinct = [...new Map(stored.map((each) => [each.report.digest, each])).values()];
  const subjects = project.options.config === undefined ? [] : (await project.config())?.subjects;
  return distinct.flatMap(({ file, report: unmasked }): StoredView | [] => {
    const offer = suiteFor(unmasked, offers);
    const report = maskedReport(unmasked, subjects, offer?.suite.files);
    // No run replaces the report of a subject or suite that was renamed or removed, so it would keep its score forever.
    if (isDropped?.(report, offer)) {
      warn(`${file} is left out: the config does not run ${quote(report.subject.name)} on ${quote(report.suite.name)}`);
      return [];
    }
    if (offer === undefined) return { file, report, rerun: rerunOf(invocation, anySuite, ["--", "COMMAND"]) };
    const { byId } = offer.suite;
    const isSame = new Uint8Array(byId.size);
    const isSameSuite = offer.digest === report.suite.digest;
    let same = 0;
    for (const { id, case: digest } of isSameSuite ? [] : report.results) {
      const testCase = byId.get(id);
      if (testCase === undefined || caseDigest(testCase) !== digest) continue;
      isSame[byId.positionOf(id) as number] = 1;
      same++;
    }
    const secrets = secretsOf([], offer.suite.files);
    const caseOf = (id: string): Case | undefined => {
      const testCase = isSameSuite || isSame[byId.positionOf(id) ?? -1] ? byId.get(id) : undefined;
      return testCase && maskedCase(testCase, secrets);
    };
    if (!isSameSuite) {
      const share = `${same} of its ${report.results.length} cases are the same in both`;
      warn(`${file} was made from another version of the suite. ${share}, and only those are shown with its details.`);
    } else if (codeDiffers(report.suite.code, offer.suite.codeDigest)) {
      warn(`${file} was judged by another version of the suite's code.`);
    } else if (report.results.some((result) => isJudgedAtOtherLevel(result, byId))) {
      warn(`${file} was judged by other levels than the suite gives now.`);
    }
    const configured = offer.words.get(report.subject.name);
    const rerun = configured
      ? rerunOf(invocation, configured, [])
      : rerunOf(invocation, offer.words.get(undefined) ?? anySuite, ["--", "COMMAND"]);
    const loadedSuite = isSameSuite ? offer.suite : undefined;
    return { file, report, caseOf, rerun, loadedSuite, suiteWarnings: loadedSuite?.warnings ?? [] };
  });
}

/** No digest covers a level, and it decides the verdict on a wrong answer. */
const isJudgedAtOtherLevel = ({ id, reason, level = "must" }: Result, byId: Suite["byId"]): boolean =>
  reason === "mismatch" && level !== (byId.get(id)?.level ?? "must");

/** A run in which no subject starts leaves its folder without reports, and any links to them dangling. */
function reportsIfAny(path: string): string[] {
  return statOf(path)?.isDirectory() ? jsonFilesIn(path).filter((file) => statOf(file)) : [path];
}

export function refuseNoReports(paths: readonly string[]): never {
  throw new InvigilError("holds no .json file, and so no report", {
    place: { file: paths[0] as string },
    hint: "invigil run writes them with --out FOLDER. If no subject could run, --config FILE shows that.",
  });
}

function unreported(offers: readonly OfferedSuite[], views: readonly View[]): Unrun[] {
  // Each report stands for one pair, since two suites may share a name.
  const spare = views.map(({ report }) => report);
  return offers.flatMap(({ suite, words }) =>
    [...words.keys()].flatMap((subject) => {
      if (subject === undefined) return [];
      const at = spare.findIndex((report) => report.suite.name === suite.name && report.subject.name === subject);
      if (at === -1) return { suite: suite.name, subject };
      spare.splice(at, 1);
      return [];
    }),
  );
}

/** Why a report matches none of the given suites, or undefined if it matches one. */
export function suiteMismatch(report: Report, offers: readonly OfferedSuite[]): string | undefined {
  const offer = suiteFor(report, offers);
  if (offer?.suite.name !== report.suite.name) return `it names the suite ${quote(report.suite.name)}`;
  let stray: string | undefined;
  try {
    stray = findSuiteMismatch(report, select(offer.suite, report.selection ?? {}));
  } catch (error) {
    if (!(error instanceof NothingSelected)) throw error;
    stray = error.message;
  }
  const { code = offer.suite.codeDigest } = report.suite;
  if (code !== offer.suite.codeDigest) stray ??= "it was judged by other code than the suite has now";
  if (canonicalJson(report.requirements ?? []) !== canonicalJson(requirementsOf(offer.suite) ?? []))
    stray ??= "it lists other requirements than the suite has now";
  if (offer.digest === report.suite.digest) return stray;
  return `the digests differ, ${stray ? `and ${stray}` : "in resources or in cases that it did not select"}`;
}
