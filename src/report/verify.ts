import { digestInChunks } from "../json/digest.ts";
import { type JsonObject, membersOf, objectFrom, printJson, quote } from "../json/index.ts";
import { turnsOf } from "../judge/case.ts";
import { failedTurnsOf, type Result, VERDICTS } from "../judge/result.ts";
import { countBy } from "../list.ts";
import type { Selected } from "../select/select.ts";
import { caseDigest } from "./digests.ts";
import { countOf, type Report } from "./report.ts";
import { shardOf, shardSize } from "./shard.ts";

/** Whether a report's digest matches its content, including members that this release doesn't know. */
export function isSealed(stored: JsonObject): boolean {
  const members = membersOf(stored);
  const at = members.findLastIndex(([name]) => name === "digest");
  return at !== -1 && stored.digest === digestInChunks(objectFrom(members.toSpliced(at, 1)));
}

/** The first way in which a report contradicts itself. No run writes such a report, whatever its digest says. */
export function findContradiction(report: Report): string | undefined {
  const { counts, results, selection } = report;
  if (results.length === 0) return "it has no results";
  const contradictionIn = resultChecker(report);
  let first: string | undefined;
  const actual = countBy(results, (result) => {
    first ??= contradictionIn(result);
    return result.verdict;
  });
  for (const verdict of VERDICTS) {
    const [stated, held] = [countOf(counts, verdict), actual.get(verdict) ?? 0];
    if (stated !== held) return `it counts ${stated} ${verdict}, and its results hold ${held}`;
  }
  if (first !== undefined) return first;
  if (selection === undefined) return undefined;
  const shard = selection.shard === undefined ? { index: 1, count: 1 } : shardOf(selection.shard);
  if (shard === undefined) return `its shard ${quote(selection.shard as string)} is not I/N`;
  const size = shardSize(shard, selection.total);
  return size === results.length ? undefined : `its selection has ${size} cases, and it has ${results.length} results`;
}

/** Takes a report's results in order, and says how each contradicts the report or an earlier one. */
function resultChecker({ gaps = [], selection, requirements }: Report): (result: Result) => string | undefined {
  const ids = new Set<string>();
  const listed = new Set<string | undefined>(gaps.map(({ id }) => id));
  const required = new Set(requirements?.map(({ id }) => id));
  let previous = -1;
  return (result) => {
    const { id, index, verdict, reason, gap, covers } = result;
    if (ids.has(id)) return `the case ${quote(id)} has two results`;
    ids.add(id);
    if ((verdict === "fail" || verdict === "advisory" || verdict === "gap") !== (reason !== undefined))
      return `the verdict of the case ${quote(id)} does not match its reason`;
    if (verdict === "advisory" && !mayBeAdvisory(result))
      return `the case ${quote(id)} is advisory, though it is neither tolerated nor a wrong answer below must`;
    if (covers?.some((cited) => !required.has(cited)))
      return `the case ${quote(id)} cites a requirement that the report does not list`;
    if ((verdict === "gap" || verdict === "stale") && !listed.has(gap))
      return `the case ${quote(id)} cites no gap that the report lists`;
    if (selection === undefined && index !== undefined) return "its results have indexes, but it has no selection";
    if (selection !== undefined && (index === undefined || index <= previous))
      return `the case ${quote(id)} is out of the suite's order`;
    previous = index ?? previous;
    return undefined;
  };
}

const mayBeAdvisory = ({ reason, tolerated, level = "must" }: Result): boolean =>
  reason === "mismatch" && (tolerated === true || level !== "must");

/** The first difference between a report's results and these cases, which have these positions in the suite. */
export function findSuiteMismatch(report: Report, { cases, positions, selection }: Selected): string | undefined {
  let at = 0;
  for (const testCase of cases) {
    const [index, result] = [positions[at], report.results.at(at++)];
    const name = quote(testCase.id);
    if (result === undefined || (result.id !== testCase.id && !report.results.some(({ id }) => id === testCase.id)))
      return `it has no result for the case ${name}`;
    if (result.id !== testCase.id) return `it has ${quote(result.id)} where the suite has ${name}`;
    if (result.case !== caseDigest(testCase)) return `its case ${name} is not the suite's case of that id`;
    // A digest covers neither of these.
    const [level, ownLevel] = [result.level ?? "must", testCase.level ?? "must"];
    if (level !== ownLevel) return `its case ${name} has the level ${level}, and the suite's has ${ownLevel}`;
    if (printJson(result.covers ?? []) !== printJson(testCase.covers ?? []))
      return `its case ${name} cites other requirements than the suite's`;
    if (failedTurnsOf(result).some(({ turn = 0, tolerated }) => tolerated && !turnsOf(testCase)[turn]?.tolerate))
      return `its case ${name} is tolerated, and the suite's tolerates nothing there`;
    if ((result.index ?? index) !== index) return `its case ${name} has another position in the suite`;
    if ((result.verdict === "disabled") !== (testCase.disabled !== undefined))
      return `it and the suite differ on whether the case ${name} is disabled`;
  }
  const extra = report.results.at(at);
  if (extra) return `it has a result for ${quote(extra.id)}, which is not selected`;
  if (report.selection?.total === selection?.total) return undefined;
  return `it says that ${report.selection?.total} cases were selected, and the suite gives ${selection?.total ?? at}`;
}
