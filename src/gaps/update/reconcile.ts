import { printPlace } from "../../errors.ts";
import { quote } from "../../json/print.ts";
import type { Report } from "../../report/report.ts";
import type { Run } from "../../run/run.ts";
import { visible } from "../../text/visible.ts";
import { isForSuite } from "../file.ts";
import { coverageOf, type Gap } from "../matching.ts";
import { gapsFor, pinsFor } from "../read.ts";
import { editGaps } from "./edit.ts";
import { editPins, type PinChanges, type PinOptions } from "./edit-pins.ts";
import { findingsOf } from "./findings.ts";
import type { OpenFile } from "./open-file.ts";
import { pinnedRenames } from "./renames.ts";
import { casesAfter, type Revision, revisionOf, UNEXPLAINED } from "./revision.ts";
import { refuseUnmatched } from "./unmatched.ts";

export interface UpdateOptions extends PinOptions {
  /** The user's word that the cases which the suite lacks were its own. */
  readonly dropUnmatched?: boolean | undefined;
}

export interface GapsUpdate extends PinChanges {
  /** The files that were open to change. */
  readonly files: readonly string[];
  /** Counts of failing cases added, of stale cases dropped, of dropped names that match no case, and of cases followed. */
  readonly added: number;
  readonly stale: number;
  readonly dead: number;
  readonly renamed: number;
  readonly warnings: readonly string[];
  /** The run's problems that no gap can excuse. */
  readonly problems: Report["problems"];
  /** Whether the next run will conform. */
  readonly conforms: boolean;
}

/** Edits the open files to agree with a run that had their gaps. It saves nothing. */
export function reconcile(files: readonly OpenFile[], run: Run, options: UpdateOptions): GapsUpdate {
  const { name, byId } = run.suite;
  const { prune, dropUnmatched } = options;
  const [gaps, pins] = [gapsFor(name, files), pinsFor(name, files)];
  const findings = findingsOf(run);
  const renamed = pinnedRenames(pins, byId);
  const elsewhere = files.flatMap((file) => file.gaps.filter((gap) => isForSuite(gap, name) && !gaps.includes(gap)));
  const shared = new Set(files.flatMap((file) => (file.isShared ? file.gaps : [])));
  const revision = revisionOf(gaps, findings, { renamed, prune, elsewhere, isShared: (gap) => shared.has(gap) });
  const own = gaps.filter((gap) => !shared.has(gap));
  const unmoved = new Map([...pins].filter(([id]) => !renamed.has(id)));
  if (!dropUnmatched) refuseUnmatched(own, unmoved, revision, run.report);
  editGaps(files, name, revision);
  const pinChanges = editPins(files, run.report, renamed, options);

  const outdated = [...revision.narrowed].filter(([gap]) => shared.has(gap));
  const warnings = [
    ...[...revision.dead.keys()].map((gap) => (shared.has(gap) ? undefined : lostReason(gap, revision))),
    ...outdated.map(([gap, globs]) => leftAsItIs(gap, globs)),
  ];
  const problems = run.report.problems.filter(({ reason }) => reason !== "gaps");
  const isHeldBack = revision.unexcused + outdated.length > 0 || (prune === true && pinChanges.changed.length > 0);
  const inOwn = coverageOf(own);
  return {
    ...pinChanges,
    files: files.flatMap(({ editor, isShared }) => (isShared ? [] : editor.file)),
    warnings: warnings.filter((warning) => warning !== undefined).map(visible),
    added: revision.added.reduce((sum, gap) => sum + gap.cases.length, 0),
    stale: [...findings.stale].filter((id) => inOwn(id).length > 0 && !renamed.has(id)).length,
    dead: [...revision.dead].reduce((sum, [gap, globs]) => sum + (shared.has(gap) ? 0 : globs.length), 0),
    renamed: renamed.size,
    problems,
    conforms: problems.length === 0 && !isHeldBack,
  };
}

/** A gap whose cases have vanished may still be true of them under other ids. */
function lostReason(gap: Gap, revision: Revision): string | undefined {
  const isExtended = revision.added.some(({ id }) => id === gap.id);
  if (gap.reason === UNEXPLAINED || isExtended || casesAfter(gap, revision).length > 0) return undefined;
  return (
    `the gap ${quote(gap.id)} is dropped, as the suite no longer has its cases. In case they were renamed, ` +
    `it said: ${gap.reason}${gap.link ? ` (${gap.link})` : ""}`
  );
}

function leftAsItIs(gap: Gap, globs: ReadonlyMap<string, unknown>): string {
  const [glob = ""] = globs.keys();
  const place = gap.place?.(gap.cases.indexOf(glob));
  return `${place && printPlace(place)}  ${quote(glob)} is out of date for this subject. Other subjects share the file, so edit it by hand.`;
}
