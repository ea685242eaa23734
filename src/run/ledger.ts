import { type Case, turnsOf } from "../judge/case.ts";
import { isFailing, judgeCase, type Rules } from "../judge/judge.ts";
import type { Observation } from "../judge/observation.ts";
import { patternsIn } from "../judge/oracle.ts";
import { type List, lazyMap } from "../list.ts";
import { SpooledList } from "../memory/spooled-list.ts";
import { type CaseKey, caseDigest, keyOfCase } from "../report/digests.ts";
import type { CitedGap, Outcome, Result } from "../report/report.ts";
import { type Answer, detailIn, isValue } from "../subject/answer.ts";
import type { Suite } from "../suite/suite.ts";
import type { AnswerOf, Sink } from "./executor.ts";
import { maskedRequest } from "./masked.ts";
import { type OutcomeContext, outcomeOf, PASS } from "./outcome.ts";
import { heldToPin } from "./pins.ts";
import type { SetAside } from "./plan.ts";
import { NO_REDACTION } from "./redaction.ts";
import { RunWarnings } from "./warnings.ts";

/** What is kept of a case besides its outcome, and never enters a report. */
interface Evidence {
  readonly answers: readonly Answer[];
  /** Only of a case that failed. */
  readonly requests?: Observation["requests"] | undefined;
}

interface LedgerOptions extends Pick<OutcomeContext, "redaction"> {
  /** Whether whole answers are needed later. Otherwise only those of failures are kept, and without their values. */
  readonly keepsAnswers: boolean;
}

const DIGEST_BYTES = 8;
const HEX_AT_ONCE = 64;
/** In place of an index in a spool. */
const [NOTHING, PLAIN_PASS] = [-1, -2];

/**
 * Judges cases as their answers arrive, so that the work overlaps the subject's. It keeps 16 bytes for each case of the
 * suite, by position, and spools the rest.
 */
export class Ledger implements Sink {
  readonly warnings: RunWarnings = new RunWarnings();
  /** Cases that failed, or are stale, so far. */
  failing = 0;
  private readonly suite: Suite;
  private readonly covering: Rules["covering"];
  private readonly options: LedgerOptions;
  private readonly digests: Buffer;
  private hex: { readonly start: number; readonly text: string } | undefined;
  private readonly outcomes = new SpooledList<Outcome>();
  private readonly outcomeIndexes: Int32Array;
  private readonly evidence = new SpooledList<Evidence>();
  private readonly evidenceIndexes: Int32Array;
  /** By id, with the number of outcomes that cite it. */
  private readonly gaps = new Map<string, { readonly gap: CitedGap; count: number }>();

  constructor(suite: Suite, covering: Rules["covering"], options: LedgerOptions) {
    this.suite = suite;
    this.covering = covering;
    this.options = options;
    this.digests = Buffer.alloc(DIGEST_BYTES * suite.cases.length);
    this.outcomeIndexes = new Int32Array(suite.cases.length).fill(NOTHING);
    this.evidenceIndexes = this.outcomeIndexes.slice();
  }

  setAside(testCase: Case, outcome: SetAside): void {
    const position = this.positionOf(testCase);
    if (this.outcomeAt(position) === undefined) this.keep(position, testCase, outcome);
  }

  answered(testCase: Case, answers: readonly Answer[], answerOf: AnswerOf, observed?: Observation): void {
    const { redaction, keepsAnswers } = this.options;
    const {
      covering,
      suite: { judge, allowedSkips },
    } = this;
    const judgement = judgeCase(testCase, answers, { judge, allowedSkips, covering, answerOf }, observed);
    const position = this.positionOf(testCase);
    const earlier = this.outcomeAt(position);
    // Addresses and saved values differ from round to round, and so may whatever a pattern leaves free.
    const isFree = earlier && (observed || turnsOf(testCase).some(({ expect }) => patternsIn(expect).length > 0));
    this.warnings.observe(testCase, answers, earlier && !isFree ? this.answersOf(testCase) : undefined);
    if (isFree && (earlier.reason !== undefined) !== (judgement.failure !== undefined))
      this.warnings.noteUnstable(testCase);
    const context = { hasJudge: judge !== undefined, answerOf, redaction, observed };
    const pin = judgement.gap && covering(testCase.id)[0]?.pins?.get(testCase.id);
    const outcome = heldToPin(outcomeOf(testCase, answers, judgement, context), pin, {
      secrets: redaction.secrets,
      unmasked: () => outcomeOf(testCase, answers, judgement, { ...context, redaction: NO_REDACTION }),
    });
    // When a case is repeated its worst round counts, so one that fails only sometimes is not stale.
    if (earlier && SEVERITY[earlier.verdict] >= SEVERITY[outcome.verdict]) return;
    this.failing += Number(isFailing(outcome.verdict)) - Number(isFailing(earlier?.verdict));
    const uncited = earlier?.gap === undefined ? undefined : this.gaps.get(earlier.gap);
    if (uncited) uncited.count--;
    if (outcome.gap !== undefined) {
      const count = this.gaps.get(outcome.gap)?.count ?? 0;
      this.gaps.set(outcome.gap, { gap: judgement.gap as CitedGap, count: count + 1 });
    }
    this.keep(position, testCase, outcome);
    if (!keepsAnswers && !judgement.failure) return;
    // Their bodies may be large, and no view needs one.
    const requests = judgement.failure && observed?.requests.map(({ body: _, json: __, ...request }) => request);
    this.evidenceIndexes[position] = this.evidence.push({
      answers: answers.map(keepsAnswers ? withoutShape : withoutValue),
      requests,
    });
  }

  /** Undefined for a case that has no verdict yet. */
  outcomeOf(testCase: Case): Outcome | undefined {
    return this.outcomeAt(this.positionOf(testCase));
  }

  answersOf(testCase: Case): readonly Answer[] {
    return this.evidenceOf(testCase)?.answers ?? [];
  }

  /** Such as stderr or a traceback. It is for showing, and so is masked. */
  detailOf(testCase: Case): string | undefined {
    const detail = detailIn(this.answersOf(testCase));
    return detail && this.options.redaction.secrets.text(detail);
  }

  /** They are for showing, and so are masked. */
  requestsOf(testCase: Case): Evidence["requests"] {
    return this.evidenceOf(testCase)?.requests?.map((request) =>
      maskedRequest(request, this.options.redaction.secrets),
    );
  }

  resultOf(testCase: Case): Result {
    return this.resultAt(this.positionOf(testCase), false);
  }

  /** The results of the cases at those of these positions that have a verdict. A partial report keeps the positions. */
  results(positions: readonly number[], partial: boolean): List<Result> {
    const judged = positions.filter((position) => this.outcomeIndexes[position] !== NOTHING);
    return lazyMap(judged, (position) => this.resultAt(position, partial));
  }

  /** Of every case of the suite. One that has a verdict is not hashed again. */
  caseKeys(): List<CaseKey> {
    const { cases } = this.suite;
    return lazyMap(cases.ids, (id, position) =>
      this.outcomeIndexes[position] === NOTHING ? keyOfCase(cases.at(position) as Case) : [id, this.digestAt(position)],
    );
  }

  citedGaps(): CitedGap[] {
    return [...this.gaps.values()].flatMap(({ gap, count }) => (count > 0 ? gap : []));
  }

  private positionOf({ id }: Case): number {
    return this.suite.byId.positionOf(id) as number;
  }

  private keep(position: number, testCase: Case, outcome: Outcome): void {
    if (this.outcomeIndexes[position] === NOTHING)
      this.digests.write(caseDigest(testCase), DIGEST_BYTES * position, "hex");
    this.hex = undefined;
    this.outcomeIndexes[position] = outcome === PASS ? PLAIN_PASS : this.outcomes.push(outcome);
  }

  private outcomeAt(position: number): Outcome | undefined {
    const index = this.outcomeIndexes[position] as number;
    return index === PLAIN_PASS ? PASS : this.outcomes.at(index);
  }

  private evidenceOf(testCase: Case): Evidence | undefined {
    return this.evidence.at(this.evidenceIndexes[this.positionOf(testCase)] ?? NOTHING);
  }

  private digestAt(position: number): string {
    // Results are read in order, and a call for each would cost as much as printing them.
    const start = position - (position % HEX_AT_ONCE);
    if (this.hex?.start !== start) {
      this.hex = {
        start,
        text: this.digests.toString("hex", DIGEST_BYTES * start, DIGEST_BYTES * (start + HEX_AT_ONCE)),
      };
    }
    return this.hex.text.slice(2 * DIGEST_BYTES * (position - start), 2 * DIGEST_BYTES * (position - start + 1));
  }

  private resultAt(position: number, partial: boolean): Result {
    const [id, outcome] = [this.suite.cases.ids[position] as string, this.outcomeAt(position) as Outcome];
    const digest = this.digestAt(position);
    return partial ? { id, case: digest, index: position, ...outcome } : { id, case: digest, ...outcome };
  }
}

/** A shape is not JSON, and only the judge needs it. */
const withoutShape = (answer: Answer): Answer => (answer.type === "value" ? { ...answer, shape: undefined } : answer);

const withoutValue = (answer: Answer): Answer =>
  isValue(answer) ? { type: "value", value: null, detail: detailIn([answer]) } : answer;

const SEVERITY = { unclaimed: 0, disabled: 0, pass: 0, stale: 0, gap: 1, fail: 2 } as const;
