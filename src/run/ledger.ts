import { type Case, referencesOf } from "../judge/case.ts";
import { isFailing, type Judgement, judgeCase, type Rules } from "../judge/judge.ts";
import { caseDigest } from "../report/digests.ts";
import type { CitedGap, Result } from "../report/report.ts";
import type { Answer } from "../subject/answer.ts";
import { type Outcome, type OutcomeContext, outcomeOf } from "./outcome.ts";
import { RunWarnings } from "./warnings.ts";

export interface Entry {
  readonly outcome: Outcome;
  readonly answers: readonly Answer[];
  readonly gap?: Judgement["gap"];
  readonly digest: string;
}

interface LedgerOptions extends Pick<OutcomeContext, "scrub"> {
  /** Whether the answers of cases that pass are needed later. Otherwise they would double a large run's memory. */
  readonly keepsAnswers: boolean;
}

const NO_ANSWERS: readonly Answer[] = [];

/** Judges cases as their answers arrive, so that the work overlaps the subject's, and keeps an entry for each. */
export class Ledger {
  readonly entries = new Map<Case, Entry>();
  /** Cases that failed, or are stale, so far. */
  failing = 0;
  private readonly rules: Rules;
  private readonly context: OutcomeContext;
  private readonly targets: ReadonlySet<string>;
  private readonly finalAnswers = new Map<string, Answer>();
  private readonly keepsAnswers: boolean;
  private readonly doubts = new RunWarnings();
  private rounds = 0;
  private waiting: (readonly [Case, readonly Answer[]])[] = [];

  /** `targets` are the ids of the cases that others are compared with. */
  constructor(rules: Omit<Rules, "answerOf">, targets: ReadonlySet<string>, { scrub, keepsAnswers }: LedgerOptions) {
    const answerOf = (id: string): Answer | undefined => this.finalAnswers.get(id);
    this.rules = { ...rules, answerOf };
    this.context = { hasJudge: rules.judge !== undefined, answerOf, scrub };
    this.targets = targets;
    this.keepsAnswers = keepsAnswers;
  }

  /** For a case that is not asked. */
  setAside(testCase: Case, verdict: "unclaimed" | "disabled", note: string): void {
    this.entries.set(testCase, { outcome: { verdict, note }, answers: NO_ANSWERS, digest: caseDigest(testCase) });
  }

  /** `reported` is false for a case that is asked only because another is compared with it. */
  record(testCase: Case, answers: readonly Answer[], reported: boolean): void {
    if (this.targets.has(testCase.id)) this.finalAnswers.set(testCase.id, answers.at(-1) as Answer);
    if (!reported) return;
    if (this.targets.size > 0 && referencesOf(testCase).length > 0) this.waiting.push([testCase, answers]);
    else this.enter(testCase, answers);
  }

  /** Every case has been asked once more. */
  endRound(): void {
    for (const [testCase, answers] of this.waiting) this.enter(testCase, answers);
    this.waiting = [];
    this.rounds++;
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

  warnings(): string[] {
    return this.doubts.warnings(this.failing === 0);
  }

  private enter(testCase: Case, answers: readonly Answer[]): void {
    const judgement = judgeCase(testCase, answers, this.rules);
    const earlier = this.rounds > 0 ? this.entries.get(testCase) : undefined;
    this.doubts.observe(testCase.id, answers, earlier?.answers);
    // Of a case asked several times the worst round counts, and one that fails only now and then is not stale.
    if (earlier && SEVERITY[earlier.outcome.verdict] >= SEVERITY[judgement.verdict]) return;
    const outcome = outcomeOf(testCase, answers, judgement, this.context);
    this.failing += Number(isFailing(outcome.verdict)) - Number(isFailing(earlier?.outcome.verdict));
    this.entries.set(testCase, {
      outcome,
      answers: this.keepsAnswers || judgement.failure ? answers : NO_ANSWERS,
      gap: judgement.gap,
      digest: earlier?.digest ?? caseDigest(testCase),
    });
  }
}

const SEVERITY = { unclaimed: 0, disabled: 0, pass: 0, stale: 0, gap: 1, fail: 2 } as const;
