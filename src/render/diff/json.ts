import type { Json } from "../../json/index.ts";
import { CHANGES, type Change, hasRegressed, type ReportComparison, type ReportDiff } from "../../report/diff.ts";
import type { Report } from "../../report/report.ts";
import { jsonLineChunks } from "../json-line.ts";

const headOf = ({ suite, subject, selection, strict, counts, warnings, digest }: Report): Json =>
  ({ suite, subject, selection, strict, counts, warnings, digest }) as Json;

function bodyOf({ old, new: next, changes, problems, uncompared }: ReportDiff): Json {
  const lists = (names: readonly Change[]): object => Object.fromEntries(names.map((name) => [name, changes[name]]));
  const byCause = Object.fromEntries(Object.entries(CHANGES).map(([cause, names]) => [cause, lists(names)]));
  return { old: headOf(old), new: headOf(next), ...byCause, problems, uncompared };
}

/** Every change, with both results in full. */
export function diffJsonChunks(comparison: ReportComparison, strict: boolean): Generator<string> {
  return jsonLineChunks({
    format: "invigil/diff@1",
    regressed: hasRegressed(comparison, strict),
    diffs: comparison.diffs.map(bodyOf),
    dropped: comparison.dropped.map(headOf),
    fresh: comparison.fresh.map(headOf),
  });
}
