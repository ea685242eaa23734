import type { Coverage } from "../../commands/coverage.ts";
import { printPlace } from "../../errors.ts";
import { type Json, objectFrom } from "../../json/index.ts";
import { LEVELS } from "../../judge/level.ts";
import {
  type CaseEntry,
  type CoveredRequirement,
  lacksCase,
  printPercent,
  talliesByLevel,
} from "../../report/coverage.ts";
import { counted, grouped, visible } from "../../text/visible.ts";
import type { Paint } from "./colour.ts";
import { STYLES } from "./run.ts";
import { measureFor } from "./side-by-side.ts";

const EXCERPT = 70;

export const coverageData = ({ requirements, subjects }: Coverage): Json =>
  ({
    format: "invigil/coverage@1",
    requirements: requirements.map(({ id, level, text, status, cases, worst, section, place, notTested }) => ({
      id,
      level,
      text,
      status,
      cases,
      subjects: objectFrom(worst.map(({ entry }, at) => [subjects[at] as string, entry])),
      section,
      file: place?.file,
      line: place?.line,
      reason: notTested,
    })),
  }) as Json;

const oneLine = (text: string): string => visible(text.trim().replace(/\s+/g, " "));

/** The totals come last, where they are still on the screen after a long list. */
export async function printCoverage({ suite, subjects, requirements }: Coverage, paint: Paint): Promise<string> {
  const byLevel = LEVELS.flatMap((level) => requirements.filter((each) => each.level === level));
  const list = (title: string, items: readonly CoveredRequirement[]): string[] =>
    items.length === 0
      ? []
      : [[paint("bold", title), ...items.map((each) => printRequirement(each, paint))].join("\n")];
  const covered = byLevel.filter(({ status }) => status === "covered");
  const totals = talliesByLevel(requirements).map((tally) => {
    const { level, covered, lacking, onlyDisabled, notTested } = tally;
    const share = `${grouped(covered)} of ${grouped(covered + lacking)} with a case (${printPercent(tally)})`;
    const parts = [
      covered + lacking > 0 && paint(lacking === 0 ? "green" : level === "must" ? "red" : "yellow", share),
      lacking > onlyDisabled && `${grouped(lacking - onlyDisabled)} with none`,
      onlyDisabled > 0 && `${grouped(onlyDisabled)} with only disabled cases`,
      notTested > 0 && `${grouped(notTested)} not tested on purpose`,
    ];
    return `  ${level.padEnd(6)}  ${parts.filter(Boolean).join(", ")}`;
  });
  return [
    ...list("With no case:", byLevel.filter(lacksCase)),
    ...list(
      "Not tested on purpose:",
      byLevel.filter(({ status }) => status === "not-tested"),
    ),
    ...(subjects.length > 0 && covered.length > 0 ? [await printStandings(subjects, covered, paint)] : []),
    [paint("bold", `${visible(suite.name)} has ${counted(requirements.length, "requirement")}:`), ...totals].join("\n"),
  ].join("\n\n");
}

function printRequirement({ id, level, text, place, status, notTested }: CoveredRequirement, paint: Paint): string {
  const where = [place && printPlace(place), id].filter(Boolean).join("  ");
  const note = status === "only-disabled" ? "Its cases are all disabled." : notTested;
  const lines = [paint("dim", visible(where)), oneLine(text), ...(note ? [paint("dim", oneLine(note))] : [])];
  return `  ${level.padEnd(6)}  ${lines.join(`\n${" ".repeat(10)}`)}`;
}

async function printStandings(
  subjects: readonly string[],
  requirements: readonly CoveredRequirement[],
  paint: Paint,
): Promise<string> {
  const names = subjects.map(visible);
  const widthOf = await measureFor(names);
  const widths = names.map((name, at) =>
    requirements.reduce((width, { worst }) => Math.max(width, worst[at]?.entry.length ?? 0), widthOf(name)),
  );
  const padded = (text: string, at: number): string => text + " ".repeat((widths[at] as number) - widthOf(text) + 2);
  const cell = (entry: CaseEntry, at: number): string =>
    paint(entry === "not-run" ? "dim" : STYLES[entry], padded(entry, at));
  const rows = requirements.map(({ id, level, text, worst }) => {
    const characters = [...oneLine(text)];
    const excerpt = characters.slice(0, EXCERPT).join("") + (characters.length > EXCERPT ? "…" : "");
    return `  ${level.padEnd(6)}  ${worst.map(({ entry }, at) => cell(entry, at)).join("")}${paint("dim", visible(id))}  ${excerpt}`;
  });
  return [paint("bold", "With a case:"), `${" ".repeat(10)}${names.map(padded).join("").trimEnd()}`, ...rows].join(
    "\n",
  );
}
