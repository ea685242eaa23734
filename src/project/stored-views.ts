import { InvigilError } from "../errors.ts";
import { quote } from "../json/index.ts";
import type { Case } from "../judge/case.ts";
import { rerunOf } from "../render/rerun.ts";
import type { View } from "../render/view.ts";
import { caseDigest, suiteDigest } from "../report/digests.ts";
import { type ReadReportOptions, readReports } from "../report/read.ts";
import { codeDiffers, type Report } from "../report/report.ts";
import { findSuiteMismatch } from "../report/verify.ts";
import { NothingSelected, select } from "../run/select.ts";
import type { Suite } from "../suite/suite.ts";
import type { Project } from "./project.ts";
import { repeatedFlags, resolveTargets } from "./targets.ts";

export interface StoredRequest extends ReadReportOptions {
  /** The suites that the reports were made from. */
  readonly suite?: readonly string[];
}

/** A suite that the command line names, to be matched with the reports. */
export interface OfferedSuite {
  readonly suite: Suite;
  readonly digest: string;
  /** The arguments of a rerun, for each subject of the config that runs this suite. */
  readonly words: Map<string | undefined, readonly string[]>;
}

/** Loads the suites of stored reports, from `names` and `--config`. A config that is not named is ignored. */
export async function offeredSuites(project: Project, names: readonly string[] = []): Promise<OfferedSuite[]> {
  const { config, root } = project.options;
  if (root !== undefined && config === undefined && names.length === 0)
    throw new InvigilError("--root locates a suite's data, but no --suite is given");
  const offers = new Map<Suite, OfferedSuite>();
  const offer = (suite: Suite, subject: string | undefined, words: readonly string[]): void => {
    if (!offers.has(suite))
      offers.set(suite, { suite, digest: suiteDigest(suite.cases, suite.resourcesDigest), words: new Map() });
    offers.get(suite)?.words.set(subject, words);
  };
  if (config === undefined) {
    for (const name of names)
      offer((await project.suite(name)).suite, undefined, [name, ...repeatedFlags(project.options)]);
  } else {
    for (const name of names.length > 0 ? names : [undefined]) {
      for (const { suite, entry, words } of await resolveTargets(project, name)) offer(suite, entry.name, words[0]);
    }
  }
  return [...offers.values()];
}

/** The suite that a report was made from, or failing that one of its name. */
function suiteFor({ suite }: Report, offers: readonly OfferedSuite[]): OfferedSuite | undefined {
  const named = offers.filter((offer) => offer.suite.name === suite.name);
  const sameCases = [...named, ...offers].filter(({ digest }) => digest === suite.digest);
  return sameCases.find((offer) => offer.suite.codeDigest === suite.code) ?? sameCases[0] ?? named[0];
}

/** Views of stored reports, with details from the given suites for the cases that are unchanged. */
export async function readViews(
  project: Project,
  paths: readonly string[],
  { suite: names, maxReport }: StoredRequest,
): Promise<View[]> {
  const { warn, invocation } = project.listener;
  const stored = readReports(paths, { maxReport, onRead: project.files.onRead });
  const offers = await offeredSuites(project, names);
  if (offers.length > 0 && !stored.some(({ report }) => suiteFor(report, offers))) {
    const listed = (list: readonly string[]): string => [...new Set(list)].map(quote).join(", ");
    const hint = `They are of ${listed(stored.map(({ report }) => report.suite.name))}.`;
    throw new InvigilError(`no report is of the suite ${listed(offers.map(({ suite }) => suite.name))}`, { hint });
  }
  const digests = new Map<Case, string>();
  const digestOf = (testCase: Case): string =>
    digests.get(testCase) ?? (digests.set(testCase, caseDigest(testCase)).get(testCase) as string);
  const distinct = [...new Map(stored.map((each) => [each.report.digest, each])).values()];
  return distinct.map(({ file, report }): View => {
    const offer = suiteFor(report, offers);
    if (offer === undefined) return { report, rerun: rerunOf(invocation, ["SUITE"], ["--", "COMMAND"]) };
    const cases = new Map<string, Case>();
    for (const result of report.results) {
      const testCase = offer.suite.byId.get(result.id);
      if (testCase && digestOf(testCase) === result.case) cases.set(result.id, testCase);
    }
    if (offer.digest !== report.suite.digest) {
      const share = `${cases.size} of its ${report.results.length} cases are the same in both`;
      warn(`${file} was made from another version of the suite. ${share}, and only those are shown with its details.`);
    } else if (codeDiffers(report.suite.code, offer.suite.codeDigest)) {
      warn(`${file} was judged by another version of the suite's code.`);
    }
    const configured = offer.words.get(report.subject.name);
    const rerun = configured
      ? rerunOf(invocation, configured, [])
      : rerunOf(invocation, offer.words.get(undefined) ?? ["SUITE"], ["--", "COMMAND"]);
    return { report, caseOf: (id) => cases.get(id), rerun };
  });
}

/** Why a report matches none of the given suites, or undefined if it matches one. */
export function suiteMismatch(report: Report, offers: readonly OfferedSuite[]): string | undefined {
  const offer = suiteFor(report, offers);
  if (offer?.suite.name !== report.suite.name) return `it names the suite ${quote(report.suite.name)}`;
  let stray: string | undefined;
  try {
    const { cases, selection } = select(offer.suite, report.selection ?? {});
    stray = findSuiteMismatch(report, cases, selection);
  } catch (error) {
    if (!(error instanceof NothingSelected)) throw error;
    stray = error.message;
  }
  const { code = offer.suite.codeDigest } = report.suite;
  if (code !== offer.suite.codeDigest) stray ??= "it was judged by other code than the suite has now";
  if (offer.digest === report.suite.digest) return stray;
  return `the digests differ, ${stray ? `and ${stray}` : "in resources or in cases that it did not select"}`;
}
