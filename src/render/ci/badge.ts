import { judgesNothing, type Report } from "../../report/report.ts";
import { counted, grouped, visible } from "../../text/visible.ts";
import { xml } from "../../text/xml.ts";
import { enabledCount, type Standing, scoredCounts, standingOf } from "../standing.ts";
import type { Unrun } from "../view.ts";

const COLOURS: Readonly<Record<Standing, string>> = {
  full: "#1a7f45",
  incomplete: "#8f6200",
  partial: "#5b6472",
  failing: "#c22f35",
};

const PADDING = 7;
const LONGEST_LABEL = 40;

/** Estimates a text's width at 11 pixels. `textLength` then fits the text to it, in whatever font the reader has. */
function widthOf(text: string): number {
  const width = (character: string): number =>
    /[ ,./:;!|'()fijlrt-]/.test(character) ? 4.2 : /[mwMW@%]/.test(character) ? 10.4 : character < "\u1100" ? 6.9 : 11;
  return Math.ceil([...text].reduce((sum, character) => sum + width(character), 0));
}

/** A badge with the suite's name and the subject's score. Its meaning does not depend on colour. */
export function printBadge(report: Report): string {
  const { counts, problems, selection, warnings = [] } = report;
  const scored = scoredCounts(report);
  const score = [
    `${selection ? "partial: " : ""}${grouped(scored.pass)}/${grouped(enabledCount(scored))} pass`,
    judgesNothing(report.results) && "nothing judged",
    counts.fail > 0 && `${grouped(counts.fail)} fail`,
    counts.advisory && `${grouped(counts.advisory)} advisory`,
    counts.stale > 0 && `${grouped(counts.stale)} stale`,
    problems.length > 0 && counted(problems.length, "problem"),
    warnings.length > 0 && counted(warnings.length, "warning"),
  ]
    .filter(Boolean)
    .join(", ");
  return drawBadge({ suite: report.suite.name, subject: report.subject.name }, score, standingOf(report));
}

/** The badge of a pair that has no report. It holds the names for `pairInBadge`, since no other file of a site does. */
export function printUnrunBadge({ suite, subject }: Unrun): string {
  const names = Buffer.from(JSON.stringify({ suite, subject })).toString("base64url");
  return drawBadge({ suite, subject }, "could not run", "failing", ` data-pair="${names}"`);
}

export function pairInBadge(svg: string): Unrun | undefined {
  try {
    const { suite, subject } = JSON.parse(
      Buffer.from(/ data-pair="(.*?)"/.exec(svg)?.[1] ?? "", "base64url").toString(),
    );
    return typeof suite === "string" && typeof subject === "string" ? { suite, subject } : undefined;
  } catch {
    return undefined;
  }
}

function drawBadge({ suite, subject }: Unrun, score: string, standing: Standing, attributes = ""): string {
  const name = [...visible(suite)];
  const label = name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL).join("")}…` : name.join("");
  const [left, right] = [label, score].map((text) => widthOf(text) + 2 * PADDING) as [number, number];
  const words = (text: string, start: number, width: number): string =>
    `<text x="${start + PADDING}" y="14" textLength="${width - 2 * PADDING}" lengthAdjust="spacingAndGlyphs">${xml(text)}</text>`;
  const title = xml(`${subject} on ${suite}: ${score}`);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${left + right}" height="20" role="img" aria-label="${title}"${attributes}>`,
    `<title>${title}</title>`,
    `<clipPath id="round"><rect width="${left + right}" height="20" rx="4"/></clipPath>`,
    `<g clip-path="url(#round)"><rect width="${left}" height="20" fill="#30363f"/>`,
    `<rect x="${left}" width="${right}" height="20" fill="${COLOURS[standing]}"/></g>`,
    `<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">`,
    `${words(label, 0, left)}${words(score, left, right)}</g>`,
    "</svg>\n",
  ].join("\n");
}
