import { AssertionError } from "node:assert";
import type { Handler, HandlerOptions } from "./adapter/handler.ts";
import { HANDLER_RULES } from "./adapter/options.ts";
import type { Case } from "./judge/case.ts";
import { coverageOf, type Gap } from "./judge/gaps.ts";
import { isFailing } from "./judge/judge.ts";
import { CALLBACK, checked, checkedOptions, isRecord, type Rule, required, rule } from "./options.ts";
import { headline } from "./render/explain.ts";
import { printRows } from "./render/row.ts";
import { rowsOf } from "./render/view.ts";
import type { Result } from "./report/report.ts";
import { execute } from "./run/executor.ts";
import { Ledger } from "./run/ledger.ts";
import { withReferenced } from "./run/plan.ts";
import { detailIn } from "./subject/answer.ts";
import { CaseList, indexOf } from "./suite/case-list.ts";
import type { Suite } from "./suite/suite.ts";
import { visible } from "./text/visible.ts";

/** Judges one case in this process. Throws an `AssertionError` if it fails or is stale, and otherwise gives its result. */
export type Check = (testCase: Case, handler: Handler, options?: HandlerOptions) => Promise<Result>;

const CASE: Rule = required(
  rule(
    "one of the suite's cases",
    (value) => isRecord(value) && typeof value.id === "string" && typeof value.kind === "string",
  ),
);

export function checker(suite: Suite, gaps: readonly Gap[]): Check {
  const covering = coverageOf(gaps);
  return async (testCase, handler, given) => {
    checked("check(): the case", testCase, CASE);
    checked("check(): the handler", handler, required(CALLBACK));
    const options = checkedOptions("check()", given, HANDLER_RULES);
    const asked = withReferenced(suite, testCase);
    const subject = { ...options, name: "check", kinds: Object.fromEntries(asked.map(({ kind }) => [kind, handler])) };
    // A ledger has a row for each case of its suite, and this case may be an edited copy.
    const cases = new CaseList([testCase]);
    const ledger = new Ledger({ ...suite, cases, byId: indexOf(cases) }, covering, {
      scrub: (message) => message,
      keepsAnswers: false,
    });
    // Hangs are left to the test runner. A case's own timeout holds, which 0 would turn off.
    const timeout = asked.some((each) => each.timeout !== undefined) ? Infinity : 0;
    await execute({ suite, cases: asked, subject, options: { timeout } }, ({ ask }) => ask([testCase], ledger));

    const result = ledger.resultOf(testCase);
    if (!isFailing(result.verdict)) return result;
    const view = {
      caseOf: () => testCase,
      detailOf: () => detailIn(ledger.answersOf(testCase)),
      requestsOf: () => ledger.requestsOf(testCase),
    };
    const rows = printRows(rowsOf(view, result));
    throw new AssertionError({ message: [`${visible(result.id)}: ${headline(result)}`, ...rows].join("\n") });
  };
}
