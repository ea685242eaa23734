import { AssertionError } from "node:assert";
import * as z from "zod/mini";
import type { Handler, HandlerOptions } from "../adapter/handler.ts";
import { HANDLER_OPTIONS } from "../adapter/options.ts";
import { coverageOf, type Gap } from "../gaps/matching.ts";
import type { Case } from "../judge/case.ts";
import { isFailing, type Result } from "../judge/result.ts";
import { headline } from "../render/explain/explain.ts";
import { printRows } from "../render/explain/row.ts";
import { rowsOf } from "../render/view.ts";
import { judgesNothing, requireJudged } from "../report/report.ts";
import { execute } from "../run/executor.ts";
import { detailsIn, judgeInto, rulesFor } from "../run/judging.ts";
import { Ledger } from "../run/ledger.ts";
import { mustBeJudged, withReferenced } from "../run/plan.ts";
import { type SelectOptions, select } from "../select/select.ts";
import { CALLBACK } from "../settings/argument-schemas.ts";
import { checkedArgument, checkedOptions, isRecord } from "../settings/arguments.ts";
import type { SettingsIn } from "../settings/table.ts";
import { CaseList, indexOf } from "../suite/case-list.ts";
import type { Suite } from "../suite/suite.ts";
import { visible } from "../text/visible.ts";

/**
 * Judges one case in this process. Throws an `AssertionError` if it would fail a run, and otherwise gives its result.
 * For the last of the selected cases it throws an `InvigilError` if none of them was judged.
 */
export type Check = (testCase: Case, handler: Handler, options?: HandlerOptions) => Promise<Result>;

const CASE = z.custom(
  (value) => isRecord(value) && typeof value.id === "string" && typeof value.kind === "string",
  "one of the suite's cases",
);

export function checker(
  suite: Suite,
  gaps: readonly Gap[],
  selected: readonly Case[],
  selection: SelectOptions & SettingsIn<"judge">,
): Check {
  const covering = coverageOf(gaps);
  const rounds = new Rounds(selected);
  return async (testCase, handler, given) => {
    checkedArgument("check(): the case", testCase, CASE);
    checkedArgument("check(): the handler", handler, CALLBACK);
    const options = checkedOptions("check()", given, HANDLER_OPTIONS);
    const asked = withReferenced(suite, testCase);
    const subject = { ...options, name: "check", kinds: Object.fromEntries(asked.map(({ kind }) => [kind, handler])) };
    // A ledger has a row for each case of its suite, and this case may be an edited copy.
    const cases = new CaseList([testCase]);
    const own = { ...suite, cases, byId: indexOf(cases) };
    const [ledger, rules] = [new Ledger(own), rulesFor(suite, subject, covering)];
    // Hangs are left to the test runner. A case's own timeout holds, which 0 would turn off.
    const timeout = asked.some((each) => each.timeout !== undefined) ? Infinity : 0;
    const { plan } = await execute({ suite, cases: asked, subject, options: { timeout } }, ({ ask }) =>
      ask([testCase], judgeInto(ledger, rules)),
    );

    const result = ledger.resultOf(testCase);
    rounds.add(result, (unjudged) => {
      // A shard may have drawn only skips. That will do if another shard has a case that cannot be skipped.
      const all = selection.shard === undefined ? undefined : select(suite, { ...selection, shard: undefined }).cases;
      if (all?.some(mustBeJudged(suite, plan, covering))) return;
      if (unjudged.every(({ gap }) => gap === undefined)) throw plan.nothingAsked(selected);
      requireJudged(unjudged);
    });
    if (!isFailing(result.verdict, selection.strict)) return result;
    const rows = printRows(rowsOf(detailsIn(ledger, own, rules), result));
    throw new AssertionError({ message: [`${visible(result.id)}: ${headline(result)}`, ...rows].join("\n") });
  };
}

/**
 * Finds whole runs among cases that a test runner checks one at a time, in any order. A case's first result belongs to
 * the first round, its second to the second, and so on, since one loaded suite may serve several implementations.
 */
class Rounds {
  /** How many results each case has had, by id. */
  private readonly counts: Map<string, number>;
  /** The results of each round so far, or `judged` once one of them was. */
  private readonly rounds: (Result[] | "judged")[] = [];

  constructor(selected: readonly Case[]) {
    // A test runner may leave the disabled cases out.
    const enabled = selected.filter(({ disabled }) => disabled === undefined);
    this.counts = new Map((enabled.length > 0 ? enabled : selected).map(({ id }) => [id, 0]));
  }

  /** Calls `onUnjudged` if this result completes a round in which no case was judged. */
  add(result: Result, onUnjudged: (results: readonly Result[]) => void): void {
    const round = this.counts.get(result.id);
    if (round === undefined) return;
    this.rounds[round] ??= [];
    const earlier = this.rounds[round];
    if (earlier === "judged" || !judgesNothing([result])) this.rounds[round] = "judged";
    else if (earlier.length + 1 < this.counts.size) earlier.push(result);
    else onUnjudged([...earlier, result]);
    // Not reached if that throws, so a test runner's retry fails in the same way.
    this.counts.set(result.id, round + 1);
  }
}
