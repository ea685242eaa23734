import { InvigilError } from "../errors.ts";
import { groupBy } from "../group-by.ts";
import { quote } from "../json/index.ts";
import { loadAndRemove } from "../outputs/earlier-outputs.ts";
import type { Project } from "../project/project.ts";
import { repeatedFlags } from "../project/targets.ts";
import type { View } from "../render/view.ts";
import { type CoveredRequirement, coverRequirements } from "../report/coverage.ts";
import type { ReadReportOptions } from "../report/read.ts";
import { codeDiffers } from "../report/report.ts";
import type { Suite } from "../suite/suite.ts";
import { offerOf, readStored, refuseNoReports, viewsOf } from "./stored-reports.ts";

export interface CoverageRequest extends ReadReportOptions {
  readonly html?: string | undefined;
}

export interface Coverage {
  readonly suite: Suite;
  /** Their names, with versions where that tells them apart. */
  readonly subjects: readonly string[];
  readonly requirements: readonly CoveredRequirement[];
}

/** Sets a suite's requirements beside its cases and the reports at `paths`, and writes the page if one is asked for. */
export async function findCoverage(
  project: Project,
  name: string,
  paths: readonly string[],
  request: CoverageRequest,
): Promise<Coverage> {
  const { html } = request;
  const { suite, views } = await loadAndRemove(
    project,
    () => readSuiteAndViews(project, name, paths, request),
    () => [[html, "page"]],
  );
  if (html !== undefined) {
    project.files.refuseOverwriting({ page: [html] });
    const { printPage } = await import("../render/page/html.ts");
    project.files.write(html, printPage(views, { coverageOf: suite }), "page");
  }
  const reports = views.map(({ report }) => report);
  const bySubject = groupBy(reports, ({ subject: { name, version } }) =>
    version !== undefined && reports.some(({ subject }) => subject.name === name && subject.version !== version)
      ? `${name} ${version}`
      : name,
  );
  const requirements = coverRequirements(suite.requirements ?? [], suite.cases.toCheck(), [...bySubject.values()]);
  return { suite, subjects: [...bySubject.keys()], requirements };
}

async function readSuiteAndViews(
  project: Project,
  name: string,
  paths: readonly string[],
  request: CoverageRequest,
): Promise<{ suite: Suite; views: readonly View[] }> {
  const stored = readStored(project, paths, request);
  // A case without an oracle tests nothing, and must not count for a requirement.
  const { suite } = await project.suiteToRead(name, "required");
  if (suite.requirements === undefined) {
    const hint = "Name its spec, as in requirements: [{ prose: spec.md }].";
    throw new InvigilError('has no "requirements"', { place: { file: name }, hint });
  }
  if (paths.length === 0) return { suite, views: [] };
  if (stored.length === 0) refuseNoReports(paths);
  // A folder may hold the reports of other suites too, but a file that is named must be of this one.
  const own = stored.filter(({ report }) => report.suite.name === suite.name);
  const stray = stored.find((each) => !own.includes(each) && (own.length === 0 || paths.includes(each.file)));
  if (stray) {
    const message = `is a report of the suite ${quote(stray.report.suite.name)}, not of ${quote(suite.name)}`;
    throw new InvigilError(message, { place: { file: stray.file } });
  }
  const offer = offerOf(suite);
  offer.words.set(undefined, [name, ...repeatedFlags(project.options)]);
  const old = own.find(
    ({ report }) => report.suite.digest !== offer.digest || codeDiffers(report.suite.code, suite.codeDigest),
  );
  if (old) {
    const hint = "Its verdicts may not hold for the cases as they are now. Run the suite again.";
    throw new InvigilError("was made from another version of the suite", { place: { file: old.file }, hint });
  }
  return { suite, views: await viewsOf(project, own, [offer]) };
}
