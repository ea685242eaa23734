import { AssertionError } from "node:assert";
import type { Handler, HandlerOptions } from "../adapter/handler.ts";
import { responder } from "../adapter/respond.ts";
import { InvigilError } from "../errors.ts";
import { DEFAULT_MAX_DEPTH } from "../json/parse.ts";
import { type Case, exchangeOf } from "../judge/case.ts";
import { coverageOf, type Gap } from "../judge/gaps.ts";
import { headline } from "../render/explain.ts";
import { printRows } from "../render/row.ts";
import { rowsOf } from "../render/view.ts";
import type { Result } from "../report/report.ts";
import { type Answer, detailIn } from "../subject/answer.ts";
import { InFlight } from "../subject/in-flight.ts";
import type { Suite } from "../suite/suite.ts";
import { visible } from "../text/visible.ts";
import { Ledger } from "./ledger.ts";
import { planFor } from "./plan.ts";

/** Judges one case in this process. Throws an `AssertionError` if it fails or is stale, and otherwise gives its result. */
export type Check = (testCase: Case, handler: Handler, options?: HandlerOptions) => Promise<Result>;

export function checker(suite: Suite, gaps: readonly Gap[]): Check {
  const rules = { ...suite, covering: coverageOf(gaps) };
  return async (testCase, handler, options = {}) => {
    if (suite.wire.dialect)
      throw new InvigilError(`the suite ${suite.name} has a wire of its own, so only run() can judge it`);
    const plan = planFor(suite, [testCase], options.features);
    const ledger = new Ledger(rules, plan.targets, { scrub: (message) => message, keepsAnswers: false });
    for (const entry of plan.setAside) ledger.setAside(...entry);
    for (const asked of plan.asked)
      ledger.record(asked, await answersTo(asked, handler, options, suite), asked === testCase);
    ledger.endRound();

    const [result] = ledger.results(new Map([[testCase, 0]]), false) as [Result];
    if (result.verdict !== "fail" && result.verdict !== "stale") return result;
    const rows = rowsOf(
      { caseOf: () => testCase, detailOf: () => detailIn(ledger.entries.get(testCase)?.answers) },
      result,
    );
    throw new AssertionError({
      message: [`${visible(result.id)}: ${headline(result)}`, ...printRows(rows)].join("\n"),
    });
  };
}

/** Requests and answers go through the protocol's text, so that a handler fares here as it would behind `serve()`. */
async function answersTo(testCase: Case, handler: Handler, options: HandlerOptions, suite: Suite): Promise<Answer[]> {
  const respond = responder(() => handler, options, suite.wire.resources);
  const inFlight = new InFlight({ dialect: undefined, maxDepth: DEFAULT_MAX_DEPTH }, 1);
  inFlight.add({ index: 0, exchange: exchangeOf(testCase) });
  for (;;) {
    const answered = inFlight.unanswered()[0]?.answers ?? [];
    const receipt = inFlight.receive(await respond(inFlight.takeOutbox()), true);
    if (receipt.type === "settled") return receipt.attempt.answers;
    if (receipt.type !== "continued")
      return [...answered, { type: "breakdown", reason: "protocol", detail: receipt.detail }];
  }
}
