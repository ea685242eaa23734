import { basename } from "node:path";
import type { Place } from "../errors.ts";
import type { Case } from "../judge/case.ts";
import { coverageOf, deadGlobs, type Gap } from "../judge/gaps.ts";
import type { ObservedRequest } from "../judge/script.ts";
import { once } from "../once.ts";
import { suiteDigest } from "../report/digests.ts";
import { requireJudged } from "../report/nothing-judged.ts";
import { judgesNothing, type Report } from "../report/report.ts";
import { seal } from "../report/seal.ts";
import { warningsFrom } from "../report/warnings.ts";
import type { SecretSource } from "../secrets/find.ts";
import { secretsOf } from "../secrets/secrets.ts";
import { SETTINGS, type SettingsIn } from "../settings/table.ts";
import type { Answer } from "../subject/answer.ts";
import { capabilitiesOf } from "../subject/connect.ts";
import type { ConnectOptions, Findings, Greeting, InProcessSubject, Subject } from "../subject/subject.ts";
import type { Suite } from "../suite/suite.ts";
import { Bail, CutShort } from "./bail.ts";
import { type Executor, execute, type Sink } from "./executor.ts";
import { askFirst, type FirstCases } from "./first-cases.ts";
import { Ledger } from "./ledger.ts";
import { maskedAnswer, maskedCase } from "./masked.ts";
import { refuseMissingParts } from "./missing-parts.ts";
import { misspeltFeatures, mustBeJudged } from "./plan.ts";
import { redactionFor } from "./redaction.ts";
import { type SelectOptions, select } from "./select.ts";
import { shuffled } from "./shuffle.ts";
import { type Durations, Stopwatch } from "./stopwatch.ts";
import { UnusedPointers } from "./unused-pointers.ts";

export interface Progress {
  readonly done: number;
  readonly total: number;
  readonly failing: number;
}

export interface RunSettings extends SelectOptions, ConnectOptions, SettingsIn<"run"> {
  readonly onProgress?: ((progress: Progress) => void) | undefined;
}

/** How the command line steers a run. */
export interface RunControls {
  /** Throws a `CutShort` after this many failures, unless no case is left by then. */
  readonly bail?: number | undefined;
  /** Cases to have judged before any other is asked. */
  readonly first?: FirstCases | undefined;
}

/** What is shown of a case besides its result, by its id. Secrets are masked. */
export interface CaseDetails {
  caseOf(id: string): Case | undefined;
  /** Such as stderr or a traceback. */
  detailOf(id: string): string | undefined;
  /** What the server of a failing case received, without the bodies. */
  requestsOf(id: string): readonly ObservedRequest[] | undefined;
}

/** A run's report, plus the machine-specific details that are kept out of it. */
export interface Run {
  readonly report: Report;
  readonly suite: Suite;
  readonly durations: Durations;
  /** The report's warnings, and those that depend on the machine or on chance. */
  readonly warnings: readonly string[];
  /** The report's problems, with stderr and places. */
  readonly problems: readonly (Findings["problems"][number] & { readonly place?: Place | undefined })[];
  readonly details: CaseDetails;
  /** Unmasked. Whole if the suite has a native report. Otherwise a case that passed has none, and the others have no values. */
  answersOf(testCase: Case): readonly Answer[];
  /** The report in the suite's own format. Undefined if it has none, or if the format cannot express this run. */
  nativeReport(): string | undefined;
}

/** What a subject is called if it has no name. */
export function commandName(subject: SecretSource): string {
  const { text } = secretsOf([subject]);
  return subject.command?.map((word) => basename(text(word))).join(" ") || "server";
}

export async function runSuite(
  suite: Suite,
  subject: Subject | InProcessSubject,
  gaps: readonly Gap[],
  settings: RunSettings,
  controls: RunControls = {},
): Promise<Run> {
  const { cases, positions, selection } = select(suite, settings);
  refuseMissingParts(suite, settings);
  const { repeat = SETTINGS.repeat.default, shuffle, onProgress } = settings;
  const selectedIds = once(() => new Set(positions.map((position) => suite.cases.ids[position])));
  const isSelected = ({ id }: Case): boolean => positions.length === suite.cases.length || selectedIds().has(id);
  const covering = coverageOf(gaps);
  const redaction = redactionFor(suite, subject as Partial<Subject>);
  const { secrets } = redaction;
  const ledger = new Ledger(suite, covering, {
    redaction,
    keepsAnswers: repeat > 1 || suite.nativeReport !== undefined,
  });
  let [done, total] = [0, cases.length * repeat];
  const pointers = new UnusedPointers();
  const stopwatch = new Stopwatch(suite.byId, capabilitiesOf(subject).processPerCase);
  const bail = controls.bail === undefined ? undefined : new Bail(controls.bail, settings.signal);
  let round = 1;
  const sink: Sink = {
    answered(testCase, answers, answerOf, observed) {
      if (bail?.hasStopped) return;
      stopwatch.answered(testCase);
      ledger.answered(testCase, answers, answerOf, observed);
      pointers.observe(testCase, answers);
      done++;
      onProgress?.({ done, total, failing: ledger.failing });
      if (done < total) bail?.observe(testCase, ledger, round >= repeat);
    },
    setAside: (testCase, why) => ledger.setAside(testCase, why),
  };
  const answersOf: Run["answersOf"] = (testCase) => ledger.answersOf(testCase);
  const details: CaseDetails = {
    caseOf: (id) => (suite.byId.has(id) ? maskedCase(suite.byId.get(id) as Case, secrets) : undefined),
    detailOf: (id) => ledger.detailOf(suite.byId.get(id) as Case),
    requestsOf: (id) => ledger.requestsOf(suite.byId.get(id) as Case),
  };
  const nameFrom = (greeting: Greeting | undefined): string =>
    secrets.text(subject.name ?? greeting?.name ?? commandName(subject as Partial<Subject>));

  const options = bail ? { ...settings, signal: bail.signal } : settings;
  const job = { suite, cases, subject, options };
  const { greeting, plan, ...findings } = await execute(job, async (executor) => {
    const { plan } = executor;
    const ask: Executor["ask"] = (some, to) => executor.ask(stopwatch.timing(some), to);
    for (const testCase of suite.cases.toCheck()) if (plan.setAside(testCase) && isSelected(testCase)) total -= repeat;
    try {
      for (; round === 1 || round <= repeat; round++) {
        let order = shuffle === undefined ? cases : shuffled(cases, `${shuffle}/${round}`);
        if (round === 1 && controls.first) order = await askFirst(controls.first, order, { ask, plan, sink, ledger });
        const asked = order.length > 0 && !bail?.hasStopped ? await ask(order, sink) : 0;
        if (asked === 0 && done === 0) throw plan.nothingAsked(cases);
      }
    } catch (error) {
      if (!bail?.hasStopped) throw error;
    }
    if (!bail?.hasStopped) return;
    const results = ledger.results(positions, false);
    const name = nameFrom(executor.greeting);
    throw new CutShort({ suite, subject: name, results, unjudged: total - done, details });
  });

  const problems = [
    ...findings.problems,
    ...deadGlobs(gaps, suite.byId).map((dead) => ({ reason: "gaps" as const, ...dead })),
  ];
  const results = ledger.results(positions, selection !== undefined);
  if (results.length < positions.length) throw new Error("a selected case got no verdict");
  if (judgesNothing(results)) {
    // A shard may have drawn only skips. That will do if another shard has a case that cannot be skipped.
    const cannotBeSkipped = mustBeJudged(suite, plan, covering);
    if (!select(suite, { ...settings, shard: undefined }).cases.some(cannotBeSkipped)) requireJudged(results);
  }
  const report = seal({
    suite: {
      name: suite.name,
      digest: suiteDigest(ledger.caseKeys(), suite.resourcesDigest),
      ...(suite.codeDigest && { code: suite.codeDigest }),
    },
    subject: {
      name: nameFrom(greeting),
      version: subject.version === undefined ? greeting?.version : secrets.text(subject.version),
      features: greeting?.features?.map(secrets.text).sort(),
    },
    selection,
    gaps: ledger.citedGaps(),
    results,
    problems,
    warnings: [
      ...suite.leftOut.map((message) => ({ reason: "left-out", message: secrets.text(message) })),
      ...misspeltFeatures(suite, greeting?.features).map((message) => ({
        reason: "feature",
        message: secrets.text(message),
      })),
      ...warningsFrom(results, ledger.warnings.observations()),
    ],
  });
  const warnings = [
    ...findings.warnings,
    ...pointers.warnings(suite.cases, (testCase) => selection !== undefined && !isSelected(testCase)),
    ...(report.warnings ?? []).map(({ message }) => message),
    ...ledger.warnings.unstable(),
  ];
  const isWhole = selection === undefined && findings.problems.length === 0;
  const nativeReport = once(() => {
    if (!isWhole || !suite.nativeReport) return undefined;
    // Masking only the text would break a digest in it, and the syntax around a number.
    const cases = suite.cases.map((testCase) => maskedCase(testCase, secrets));
    const answers = suite.cases.map((testCase) => answersOf(testCase).map((answer) => maskedAnswer(answer, secrets)));
    return secrets.text(suite.nativeReport(cases, answers, greeting));
  });
  return { report, suite, warnings, problems, details, answersOf, nativeReport, durations: stopwatch.stop() };
}
