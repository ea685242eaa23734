import type { Command } from "commander";
import { addSuiteOptions, collect, SUITE_HELP, type SuiteFlags } from "../cli/options.ts";
import { warn } from "../cli/print.ts";
import { rerunOf } from "../cli/rerun.ts";
import { InvigilError } from "../errors.ts";
import { quote } from "../json/print.ts";
import type { Case } from "../judge/case.ts";
import type { View } from "../render/view.ts";
import { caseDigest, suiteDigest } from "../report/digests.ts";
import type { StoredReport } from "../report/merge.ts";
import { addReportOptions, type ReportFlags } from "../report/read.ts";
import type { Report } from "../report/report.ts";
import type { Suite } from "../suite/suite.ts";
import { openSuite, sourceOf } from "./suites.ts";
import { repeatedFlags, targetsOf } from "./targets.ts";

export interface StoredFlags extends SuiteFlags, ReportFlags {
  readonly suite?: readonly string[];
  readonly config?: string;
}

/** A suite that the command line offers for the reports. */
export interface OfferedSuite {
  readonly suite: Suite;
  readonly digest: string;
  /** The words of a rerun, for each subject that a config holds to this suite. */
  readonly words: Map<string | undefined, readonly string[]>;
}

/** The reports, and the suites that they were made from. */
export function addStoredOptions(command: Command): Command {
  command
    .argument("<report...>", "report files, or folders of them")
    .option("--suite <suite>", `${SUITE_HELP}; may be repeated`, collect)
    .option("--config <file>", "take the suites from this invigil.yaml");
  return addReportOptions(addSuiteOptions(command));
}

export async function offeredSuites(flags: StoredFlags): Promise<OfferedSuite[]> {
  const { suite: names = [], config, root, maxFile, maxDepth } = flags;
  if (root !== undefined && config === undefined && names.length === 0)
    throw new InvigilError("--root says where a suite's data lies, and no --suite is given");
  const offers = new Map<Suite, OfferedSuite>();
  const offer = (suite: Suite, subject: string | undefined, words: readonly string[]): void => {
    if (!offers.has(suite))
      offers.set(suite, { suite, digest: suiteDigest(suite.cases, suite.resourcesDigest), words: new Map() });
    offers.get(suite)?.words.set(subject, words);
  };
  const loading = { root, maxFile, maxDepth };
  if (config === undefined) {
    for (const name of names)
      offer(await openSuite(await sourceOf(name), loading), undefined, [name, ...repeatedFlags(loading)]);
  } else {
    for (const name of names.length > 0 ? names : [undefined]) {
      const { targets } = await targetsOf(name, { ...loading, config }, undefined);
      for (const { suite, entry, words } of targets) offer(suite, entry.name, words[0]);
    }
  }
  return [...offers.values()];
}

/** The suite that a report was made from, or failing that one of its name. */
export function suiteFor({ suite }: Report, offers: readonly OfferedSuite[]): OfferedSuite | undefined {
  const named = offers.filter((offer) => offer.suite.name === suite.name);
  return [...named, ...offers].find(({ digest }) => digest === suite.digest) ?? named[0];
}

/** Views of stored reports, with whatever the offered suites can truly add. */
export async function viewsOf(stored: readonly StoredReport[], flags: StoredFlags): Promise<View[]> {
  const offers = await offeredSuites(flags);
  if (offers.length > 0 && !stored.some(({ report }) => suiteFor(report, offers))) {
    const names = (list: readonly string[]): string => [...new Set(list)].map(quote).join(", ");
    throw new InvigilError(`no report is of the suite ${names(offers.map(({ suite }) => suite.name))}`, {
      hint: `They are of ${names(stored.map(({ report }) => report.suite.name))}.`,
    });
  }
  const digests = new Map<Case, string>();
  const digestOf = (testCase: Case): string =>
    digests.get(testCase) ?? (digests.set(testCase, caseDigest(testCase)).get(testCase) as string);
  const distinct = [...new Map(stored.map((each) => [each.report.digest, each])).values()];
  return distinct.map(({ file, report }): View => {
    const offer = suiteFor(report, offers);
    if (offer === undefined) return { report, rerun: rerunOf(["SUITE"], ["--", "COMMAND"]) };
    const cases = new Map<string, Case>();
    for (const result of report.results) {
      const testCase = offer.suite.byId.get(result.id);
      if (testCase && digestOf(testCase) === result.case) cases.set(result.id, testCase);
    }
    if (offer.digest !== report.suite.digest) {
      const share = `${cases.size} of its ${report.results.length} cases are the same in both`;
      warn(`${file} was made from another version of the suite. ${share}, and only those take anything from this one.`);
    }
    const configured = offer.words.get(report.subject.name);
    const rerun = configured
      ? rerunOf(configured, [])
      : rerunOf(offer.words.get(undefined) ?? ["SUITE"], ["--", "COMMAND"]);
    return { report, caseOf: (id) => cases.get(id), rerun };
  });
}
