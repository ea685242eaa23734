// What the views share in showing more failures than they have room for.

import { printJson } from "../json/index.ts";
import type { Result } from "../judge/result.ts";
import { itemsAt, joined, type List } from "../list.ts";
import { type FailureCause, findCauses } from "../report/causes/causes.ts";
import { failingIn } from "../report/report.ts";
import { groupOf } from "../text/glob.ts";
import { counted } from "../text/visible.ts";
import { jsonLineChunks } from "./json-line.ts";
import { rerunCommand } from "./rerun.ts";
import { describeUnrun, type Unrun, type View } from "./view.ts";

/** The smallest case of each of the largest causes, and then other failures as far as there is room. */
export function pickExamples(failing: List<Result>, causes: readonly FailureCause[], most: number): List<Result> {
  const examples = causes.slice(0, most).map(({ example }) => example);
  if (examples.length === most) return itemsAt(failing, examples);
  return joined(itemsAt(failing, examples), pickVaried(failing, most - examples.length, new Set(examples)));
}

/** Picks results from each group and failure reason in turn, so that one cause cannot fill the screen. `taken` has positions to pass over. */
export function pickVaried(results: List<Result>, most: number, taken?: ReadonlySet<number>): List<Result> {
  const groups = new Map<string, { readonly order: number; size: number }>();
  const ranked: { readonly at: number; readonly rank: number; readonly order: number }[] = [];
  // No later result outranks one of rank 0.
  for (let at = 0, best = 0; at < results.length && best < most; at++) {
    if (taken?.has(at)) continue;
    const { id, reason, verdict } = results.at(at) as Result;
    const key = `${reason} ${groupOf(id)}`;
    const group = groups.get(key) ?? { order: groups.size, size: 0 };
    groups.set(key, group);
    if (group.size >= most) continue;
    const rank = group.size++ + Number(verdict === "stale") / 2;
    ranked.push({ at, rank, order: group.order });
    if (rank === 0) best++;
  }
  ranked.sort((a, b) => a.rank - b.rank || a.order - b.order);
  const chosen = ranked.slice(0, most).sort((a, b) => a.at - b.at);
  // Each may be as large as an answer, so they are not all held at once.
  return itemsAt(
    results,
    chosen.map(({ at }) => at),
  );
}

export function describeRest(causes: readonly FailureCause[]): string {
  const cases = causes.reduce((sum, { cases }) => sum + cases.length, 0);
  return `${counted(causes.length, "smaller cause")}, of ${counted(cases, "case")}`;
}

/** Characters of JSON. The file is meant to be read whole, and the report has the rest. */
const LONGEST_MEMBER = 10_000;

function withoutLongMembers(result: object): object {
  const members = Object.entries(result);
  const omitted = members.flatMap(([name, value]) => (printJson(value ?? null).length > LONGEST_MEMBER ? name : []));
  const kept = members.filter(([name]) => !omitted.includes(name));
  return { ...Object.fromEntries(kept), ...(omitted.length > 0 && { omitted }) };
}

/** The text of `--causes`. A pair with no report has a line too, since an empty file says that nothing failed. */
export function* printCauseLines(views: readonly View[], unrun: readonly Unrun[]): Generator<string> {
  for (const pair of unrun)
    yield* jsonLineChunks({
      cause: describeUnrun(pair),
      count: 0,
      cases: [],
      suite: pair.suite,
      subject: pair.subject,
    });
  for (const { report, caseOf, rerun } of views) {
    const failing = failingIn(report);
    for (const { title, cases, example } of findCauses(failing, caseOf, report.results)) {
      const { id, case: _case, index: _index, ...result } = failing.at(example) as Result;
      yield* jsonLineChunks({
        cause: title,
        count: cases.length,
        cases,
        example: { id, kind: caseOf?.(id)?.kind, ...withoutLongMembers(result) },
        rerun: rerun && rerunCommand(rerun, id),
        suite: report.suite.name,
        subject: report.subject.name,
      });
    }
  }
}
