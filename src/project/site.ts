import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readBytes, shownPath, statOf } from "../documents/files.ts";
import { isInvigilError } from "../errors.ts";
import { pairInBadge, printBadge, printUnrunBadge } from "../render/ci/badge.ts";
import { printPage } from "../render/page/html.ts";
import type { Unrun } from "../render/view.ts";
import { readReport } from "../report/read.ts";
import type { Report } from "../report/report.ts";
import { reportChunks } from "../report/seal.ts";
import { kindOf } from "./output-kinds.ts";
import { pairOf, stemsOf } from "./outputs.ts";
import type { Project } from "./project.ts";
import { readViews, refuseNoReports, type StoredRequest } from "./stored-views.ts";

export interface SiteRequest extends StoredRequest {
  readonly out: string;
  readonly title?: string | undefined;
}

const badgeFile = (out: string, stem: string): string => join(out, "badges", `${stem}.svg`);
const reportFile = (out: string, stem: string): string => join(out, "reports", `${stem}.json`);

/** Writes the page, and a report and a badge for each pair. No badge of an earlier call keeps its old score. */
export async function writeSite(project: Project, paths: readonly string[], request: SiteRequest): Promise<void> {
  const { files, listener, options } = project;
  const { out, title } = request;
  const { views, unrun: configured } = await readViews(project, paths, request);
  const reported = views.map(({ report }) => pairOf(report));
  const earlier = earlierStems(out);
  // A config says who should be there. Without one, the site as it was is all there is to go by.
  const unrun = options.config === undefined ? vanished(out, earlier, reported) : configured;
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
  // Before the writes, since a new name may differ from an old one only in letter case.
  for (const stem of earlier) {
    if (!stems.includes(stem)) files.remove(badgeFile(out, stem), "badge");
    if (!stems.slice(0, views.length).includes(stem)) files.remove(reportFile(out, stem), "report");
  }
  for (const { file, report } of reports) files.write(file, reportChunks(report), "report");
  for (const [at, badge] of badges.entries()) files.write(badgeFile(out, stems[at] as string), badge, "badge");
  files.write(index, page, "page");
  for (const [at, { suite, subject }] of unrun.entries()) {
    const badge = shownPath(badgeFile(out, stems[views.length + at] as string));
    const advice = options.config === undefined ? `. If it is gone for good, remove ${badge}` : "";
    listener.warn(`there is no report of ${subject} on ${suite}, so the site says that it could not run${advice}`);
  }
}

/** The names of the badges that an earlier call wrote. */
function earlierStems(out: string): string[] {
  const folder = join(out, "badges");
  const names = statOf(folder)?.isDirectory() ? readdirSync(folder).sort() : [];
  return names
    .filter((name) => name.endsWith(".svg") && kindOf(join(folder, name)) === "badge")
    .map((name) => name.slice(0, -".svg".length));
}

/** The pairs that have a badge from an earlier call, and no report now. */
function vanished(out: string, earlier: readonly string[], reported: readonly Unrun[]): Unrun[] {
  const keyOf = ({ suite, subject }: Unrun): string => JSON.stringify([suite, subject]);
  const current = new Set(stemsOf(reported));
  const pairs = earlier.filter((stem) => !current.has(stem)).flatMap((stem) => earlierPair(out, stem) ?? []);
  const missing = new Map(pairs.map((pair) => [keyOf(pair), pair]));
  for (const pair of reported) missing.delete(keyOf(pair));
  return [...missing.values()];
}

function earlierPair(out: string, stem: string): Unrun | undefined {
  try {
    const { suite, subject } = readReport(reportFile(out, stem), { maxReport: Infinity }).report;
    return { suite: suite.name, subject: subject.name };
  } catch (error) {
    if (!isInvigilError(error)) throw error;
    return pairInBadge(readBytes(badgeFile(out, stem)).toString());
  }
}

const holds = (file: string, report: Report): boolean =>
  readBytes(file, { maxFile: Infinity }).toString() === [...reportChunks(report)].join("");
