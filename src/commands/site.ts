import { basename, join } from "node:path";
import { kindOfFile } from "../files/output-kinds.ts";
import { readBytes, shownPath } from "../files/read.ts";
import { type EarlierOutput, filesIn, loadAndRemove, outlineOfReport } from "../outputs/earlier-outputs.ts";
import type { Project } from "../project/project.ts";
import { pairInBadge, printBadge, printUnrunBadge } from "../render/ci/badge.ts";
import { printPage } from "../render/page/html.ts";
import type { Unrun } from "../render/view.ts";
import { isMainReport, labelOf, pairKey, stemsOf } from "../report/file-names.ts";
import type { Report } from "../report/report.ts";
import { reportChunks } from "../report/seal.ts";
import { readViews, refuseNoReports, type StoredRequest } from "./stored-reports.ts";

export interface SiteRequest extends StoredRequest {
  readonly out: string;
  readonly title?: string | undefined;
}

const badgeFile = (out: string, stem: string): string => join(out, "badges", `${stem}.svg`);
const reportFile = (out: string, stem: string): string => join(out, "reports", `${stem}.json`);

/** Writes the page, and a report and a badge for each pair. Nothing stays of an earlier site. */
export async function writeSite(project: Project, paths: readonly string[], request: SiteRequest): Promise<void> {
  const { files, listener, options } = project;
  const { out, title } = request;
  const published = earlierStems(out).flatMap((stem) => earlierPair(out, stem) ?? []);
  const { views, unrun: configured } = await loadAndRemove(
    project,
    () => readViews(project, paths, request, true),
    () => earlierSite(out),
  );
  const reported = views.map((view) => labelOf(view.report, isMainReport(view)));
  const present = new Set(reported.map(pairKey));
  // A config says who should be there. Without one, the site as it was is all there is to go by.
  const absent = options.config === undefined ? published.filter((pair) => !present.has(pairKey(pair))) : configured;
  const unrun = [...new Map(absent.map((pair) => [pairKey(pair), pair])).values()];
  if (views.length + unrun.length === 0) refuseNoReports(paths);

  const stems = stemsOf([...reported, ...unrun]);
  const reports = views
    .map(({ report }, at) => ({ file: reportFile(out, stems[at] as string), report }))
    // A site may be made again from its own reports.
    .filter(({ file, report }) => !(files.hasRead(file) && holds(file, report)));
  const badges = [...views.map(({ report }) => printBadge(report)), ...unrun.map(printUnrunBadge)];
  const index = join(out, "index.html");
  files.refuseOverwriting({
    page: [index],
    report: reports.map(({ file }) => file),
    badge: stems.map((stem) => badgeFile(out, stem)),
  });

  const page = printPage(views, { title, stems, unrun });
  for (const { file, report } of reports) files.write(file, reportChunks(report), "report");
  for (const [at, badge] of badges.entries()) files.write(badgeFile(out, stems[at] as string), badge, "badge");
  files.write(index, page, "page");
  for (const [at, { suite, subject }] of unrun.entries()) {
    const badge = shownPath(badgeFile(out, stems[views.length + at] as string));
    const advice = options.config === undefined ? `. If it is gone for good, remove ${badge}` : "";
    listener.warn(`there is no report of ${subject} on ${suite}, so the site says that it could not run${advice}`);
  }
}

export const earlierSite = (out: string): EarlierOutput[] => [
  [join(out, "index.html"), "page"],
  ...earlierStems(out).flatMap((stem): EarlierOutput[] => [
    [badgeFile(out, stem), "badge"],
    [reportFile(out, stem), "report"],
  ]),
];

/** The names of the badges that an earlier call wrote. */
const earlierStems = (out: string): string[] =>
  filesIn(join(out, "badges"), ".svg")
    .filter((file) => kindOfFile(file) === "badge")
    .map((file) => basename(file, ".svg"));

function earlierPair(out: string, stem: string): Unrun | undefined {
  const held = outlineOfReport(reportFile(out, stem));
  return held ? { suite: held.suite, subject: held.subject } : pairInBadge(readBytes(badgeFile(out, stem)).toString());
}

const holds = (file: string, report: Report): boolean =>
  readBytes(file, { maxFile: Infinity }).toString() === [...reportChunks(report)].join("");
