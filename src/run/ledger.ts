import { type Case, referencesOf } from "../judge/case.ts";
import { PASS } from "../judge/evidence/evidence.ts";
import { listedRequests } from "../judge/evidence/stored-http.ts";
import type { Attempt } from "../judge/failures.ts";
import type { Judgement } from "../judge/judge.ts";
import type { Observation } from "../judge/observation.ts";
import { isFailing, type Outcome, type Result } from "../judge/result.ts";
import { type List, lazyMap } from "../list.ts";
import { SpooledList } from "../memory/spooled-list.ts";
import { type CaseKey, caseDigest, citationsOf, keyOfCase } from "../report/digests.ts";
import type { CitedGap } from "../report/report.ts";
import { type Answer, detailIn, isValue } from "../subject/answer.ts";
import type { Suite } from "../suite/suite.ts";
import type { SetAside } from "./plan.ts";

/** What is kept of a case besides its outcome, and never enters a report. */
interface Details {
  readonly answers: readonly Answer[];
  /** Only of a case that failed. */
  readonly requests?: Observation["requests"] | undefined;
}

const DIGEST_BYTES = 8;
const HEX_AT_ONCE = 64;
/** Each count, digest and view reads every outcome, so those of a small run are parsed only once. */
const CACHED_BYTES = 512 * 1024;
const HASHED_AT_ONCE = 16;
/** In place of an index in a spool. */
const [NOTHING, PLAIN_PASS] = [-1, -2];

/** Keeps the verdicts of a run: 16 bytes for each case of the suite, by position, and the rest in spools. */
export class Ledger {
  /** Cases that fail the run so far. */
  failing = 0;
  private readonly suite: Suite;
  private readonly keepsAnswers: boolean;
  private readonly strict: boolean;
  private readonly digests: Buffer;
  private readonly isHashed: Uint8Array;
  private hex: { readonly start: number; readonly text: string } | undefined;
  private readonly outcomes = new SpooledList<Outcome>(CACHED_BYTES);
  private readonly outcomeIndexes: Int32Array;
  private readonly details = new SpooledList<Details>();
  private readonly detailIndexes: Int32Array;
  /** By id, with the number of outcomes that cite it. */
  private readonly gaps = new Map<string, { readonly gap: CitedGap; count: number }>();

  /** Without `keepsAnswers`, only the answers of failures are kept, and without their values. */
  constructor(suite: Suite, keepsAnswers = false, strict = false) {
    this.suite = suite;
    this.keepsAnswers = keepsAnswers;
    this.strict = strict;
    this.digests = Buffer.alloc(DIGEST_BYTES * suite.cases.length);
    this.isHashed = new Uint8Array(suite.cases.length);
    this.outcomeIndexes = new Int32Array(suite.cases.length).fill(NOTHING);
    this.detailIndexes = this.outcomeIndexes.slice();
  }

  /** Hashes cases between other events, to fill the wait for a subject to start. Returns the way to stop. */
  hashAhead(): () => void {
    const { cases } = this.suite;
    let position = 0;
    const step = (): void => {
      const end = Math.min(position + HASHED_AT_ONCE, cases.length);
      try {
        for (; position < end; position++) this.hashOnce(cases.at(position) as Case, position);
      } catch {
        // The run meets the same error when it gets to that case.
        return;
      }
      if (end < cases.length) next = setImmediate(step);
    };
    let next = setImmediate(step);
    return () => clearImmediate(next);
  }

  /** Hashes each case as it is taken, since a module's dialect or judge may then change it, as by sorting a list. */
  *hashing(cases: Iterable<Case>): Generator<Case> {
    for (const testCase of cases) {
      const others = this.suite.referenced.size > 0 ? referencesOf(testCase) : [];
      for (const other of others.flatMap((id) => this.suite.byId.get(id) ?? []))
        this.hashOnce(other, this.positionOf(other));
      this.hashOnce(testCase, this.positionOf(testCase));
      yield testCase;
    }
  }

  setAside(testCase: Case, outcome: SetAside): void {
    const position = this.positionOf(testCase);
    if (this.outcomeAt(position) === undefined) this.keep(position, testCase, outcome);
  }

  add(testCase: Case, { answers, observed }: Attempt, { outcome, gap }: Judgement): void {
    const { keepsAnswers, strict } = this;
    const position = this.positionOf(testCase);
    const earlier = this.outcomeAt(position);
    // When a case is repeated its worst round counts, so one that fails only sometimes is not stale.
    if (earlier && SEVERITY[earlier.verdict] >= SEVERITY[outcome.verdict]) return;
    this.failing += Number(isFailing(outcome.verdict, strict)) - Number(isFailing(earlier?.verdict, strict));
    const uncited = earlier?.gap === undefined ? undefined : this.gaps.get(earlier.gap);
    if (uncited) uncited.count--;
    if (gap) this.gaps.set(gap.id, { gap, count: (this.gaps.get(gap.id)?.count ?? 0) + 1 });
    this.keep(position, testCase, outcome);
    if (!keepsAnswers && !outcome.reason) return;
    // Their bodies may be large, and no view needs one.
    const listed = outcome.http && observed && listedRequests(observed, outcome.http);
    const requests = listed?.map(({ body, json, form, ...request }) => request);
    this.detailIndexes[position] = this.details.push({
      answers: answers.map(keepsAnswers ? withoutShape : withoutValue),
      requests,
    });
  }

  /** Undefined for a case that has no verdict yet. */
  outcomeOf(testCase: Case): Outcome | undefined {
    return this.outcomeAt(this.positionOf(testCase));
  }

  answersOf(testCase: Case): readonly Answer[] {
    return this.detailsOf(testCase)?.answers ?? [];
  }

  requestsOf(testCase: Case): Details["requests"] {
    return this.detailsOf(testCase)?.requests;
  }

  resultOf(testCase: Case): Result {
    return this.resultAt(this.positionOf(testCase), false);
  }

  /** The results of the cases at those of these positions that have a verdict. A partial report keeps the positions. */
  results(positions: readonly number[], partial: boolean): List<Result> {
    const isJudged = (position: number): boolean => this.outcomeIndexes[position] !== NOTHING;
    // A large run has no room to spare for a copy.
    const judged = positions.every(isJudged) ? positions : positions.filter(isJudged);
    return lazyMap(judged, (position) => this.resultAt(position, partial));
  }

  /** Of every case of the suite. One that has a verdict is not hashed again. */
  caseKeys(): List<CaseKey> {
    const { cases } = this.suite;
    return lazyMap(cases.ids, (id, position) =>
      this.isHashed[position] ? [id, this.digestAt(position)] : keyOfCase(cases.at(position) as Case),
    );
  }

  citedGaps(): CitedGap[] {
    return [...this.gaps.values()].flatMap(({ gap, count }) => (count > 0 ? gap : []));
  }

  private positionOf({ id }: Case): number {
    return this.suite.byId.positionOf(id) as number;
  }

  private hashOnce(testCase: Case, position: number): void {
    if (this.isHashed[position]) return;
    this.digests.write(caseDigest(testCase), DIGEST_BYTES * position, "hex");
    this.isHashed[position] = 1;
    this.hex = undefined;
  }

  private keep(position: number, testCase: Case, outcome: Outcome): void {
    this.hashOnce(testCase, position);
    const citations = citationsOf(testCase);
    const kept = citations ? { ...citations, ...outcome } : outcome;
    this.outcomeIndexes[position] = kept === PASS ? PLAIN_PASS : this.outcomes.push(kept);
  }

  private outcomeAt(position: number): Outcome | undefined {
    const index = this.outcomeIndexes[position] as number;
    return index === PLAIN_PASS ? PASS : this.outcomes.at(index);
  }

  private detailsOf(testCase: Case): Details | undefined {
    return this.details.at(this.detailIndexes[this.positionOf(testCase)] ?? NOTHING);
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

const SEVERITY = { unclaimed: 0, disabled: 0, pass: 0, stale: 0, gap: 1, advisory: 2, fail: 3 } as const;
