import { type Case, turnsOf } from "../judge/case.ts";
import { isFailing, type Judgement, judgeCase, type Rules } from "../judge/judge.ts";
import type { Observation } from "../judge/observation.ts";
import { patternsIn } from "../judge/oracle.ts";
import { caseDigest } from "../report/digests.ts";
import type { CitedGap, Outcome, Result } from "../report/report.ts";
import type { Answer } from "../subject/answer.ts";
import type { Suite } from "../suite/suite.ts";
import type { AnswerOf, Sink } from "./executor.ts";
import { type OutcomeContext, outcomeOf } from "./outcome.ts";
import { heldToPin } from "./pins.ts";
import type { SetAside } from "./plan.ts";
import { RunWarnings } from "./warnings.ts";

export interface Entry {
  readonly outcome: Outcome;
  readonly answers: readonly Answer[];
  /** Only of a case that failed. */
  readonly requests?: Observation["requests"] | undefined;
  readonly gap?: Judgement["gap"];
  readonly digest: string;
}

interface LedgerOptions extends Pick<OutcomeContext, "scrub"> {
  /** Whether the answers of cases that pass are needed later. Otherwise they would double a large run's memory. */
  readonly keepsAnswers: boolean;
}

const NO_ANSWERS: readonly Answer[] = [];

/** Judges cases as their answers arrive, so that the work overlaps the subject's, and keeps an entry for each. */
export class Ledger implements Sink {
  readonly entries = new Map<Case, Entry>();
  readonly warnings: RunWarnings = new RunWarnings();
  /** Cases that failed, or are stale, so far. */
  failing = 0;
  private readonly rules: Omit<Rules, "answerOf">;
  private readonly options: LedgerOptions;

  constructor({ judge, allowedSkips }: Suite, covering: Rules["covering"], options: LedgerOptions) {
    this.rules = { judge, allowedSkips, covering };
    this.options = options;
  }

  setAside(testCase: Case, outcome: SetAside): void {
    this.entries.set(testCase, { outcome, answers: NO_ANSWERS, digest: caseDigest(testCase) });
  }

  answered(testCase: Case, answers: readonly Answer[], answerOf: AnswerOf, observed?: Observation): void {
    const { scrub, keepsAnswers } = this.options;
    const judgement = judgeCase(testCase, answers, { ...this.rules, answerOf }, observed);
    const earlier = this.entries.get(testCase);
    // Addresses and saved values differ from round to round, and so may whatever a pattern leaves free.
    const isFree = earlier && (observed || turnsOf(testCase).some(({ expect }) => patternsIn(expect).length > 0));
    this.warnings.observe(testCase, answers, isFree ? undefined : earlier?.answers);
    if (isFree && (earlier.outcome.reason !== undefined) !== (judgement.failure !== undefined))
      this.warnings.noteUnstable(testCase);
    const context = { hasJudge: this.rules.judge !== undefined, answerOf, scrub, observed };
    const pin = judgement.gap && this.rules.covering(testCase.id)[0]?.pins?.get(testCase.id);
    const outcome = heldToPin(outcomeOf(testCase, answers, judgement, context), pin);
    // When a case is repeated its worst round counts, so one that fails only sometimes is not stale.
    if (earlier && SEVERITY[earlier.outcome.verdict] >= SEVERITY[outcome.verdict]) return;
    this.failing += Number(isFailing(outcome.verdict)) - Number(isFailing(earlier?.outcome.verdict));
    this.entries.set(testCase, {
      outcome,
      answers: keepsAnswers || judgement.failure ? answers : NO_ANSWERS,
      // Their bodies may be large, and no view needs one.
      requests: judgement.failure && observed?.requests.map(({ body: _, json: __, ...request }) => request),
      gap: outcome.gap === undefined ? undefined : judgement.gap,
      digest: earlier?.digest ?? caseDigest(testCase),
    });
  }

  /** In suite order. `selected` has each case's position in the suite, which a partial report keeps. */
  results(selected: ReadonlyMap<Case, number>, partial: boolean): Result[] {
    return Array.from(selected, ([testCase, index]) => {
      const { id } = testCase;
      const { outcome, digest } = this.entries.get(testCase) as Entry;
      return partial ? { id, case: digest, index, ...outcome } : { id, case: digest, ...outcome };
    });
  }

  citedGaps(): CitedGap[] {
    const gaps = new Set<CitedGap>();
    for (const { gap } of this.entries.values()) if (gap) gaps.add(gap);
    return [...gaps];
  }
}

const SEVERITY = { unclaimed: 0, disabled: 0, pass: 0, stale: 0, gap: 1, fail: 2 } as const;
