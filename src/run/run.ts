import { basename } from "node:path";
import type { Place } from "../errors.ts";
import { coverageOf, deadGlobs, type Gap } from "../gaps/matching.ts";
import type { Case } from "../judge/case.ts";
import { maskedAnswer, maskedCase } from "../judge/evidence/masked.ts";
import type { Rules } from "../judge/judge.ts";
import { once } from "../once.ts";
import { citationsDigest, suiteDigest } from "../report/digests.ts";
import { judgesNothing, type Report, requireJudged, requirementsOf } from "../report/report.ts";
import { seal } from "../report/seal.ts";
import { warningsFrom } from "../report/warnings.ts";
import type { SecretSource } from "../secrets/find.ts";
import { secretsOf } from "../secrets/secrets.ts";
import { refuseMissingParts } from "../select/missing-parts.ts";
import { type Selected, type SelectOptions, select } from "../select/select.ts";
import type { SettingsIn } from "../settings/table.ts";
import type { Answer } from "../subject/answer.ts";
import type { ConnectOptions, Findings, Greeting, InProcessSubject, Subject } from "../subject/subject.ts";
import type { Suite } from "../suite/suite.ts";
import { type Asked, askAndJudge, type FirstCases } from "./ask.ts";
import { CutShort } from "./cut-short.ts";
import { type CaseDetails, detailsIn, rulesFor } from "./judging.ts";
import { misspeltFeatures, mustBeJudged } from "./plan.ts";
import type { Durations } from "./stopwatch.ts";

export interface Progress {
  readonly done: number;
  readonly total: number;
  readonly failing: number;
}

export interface RunSettings extends SelectOptions, ConnectOptions, SettingsIn<"judge" | "run"> {
  readonly onProgress?: ((progress: Progress) => void) | undefined;
}

/** How the command line steers a run. */
export interface RunControls {
  /** Throws a `CutShort` after this many failures, unless no case is left by then. */
  readonly bail?: number | undefined;
  /** Cases to have judged before any other is asked. */
  readonly first?: FirstCases | undefined;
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

/** A run before its subject starts. */
export interface Prepared extends Selected {
  readonly suite: Suite;
  readonly subject: Subject | InProcessSubject;
  readonly settings: RunSettings;
  readonly rules: Rules;
  isSelected(testCase: Case): boolean;
}

/** Selects the cases, asks and judges them, and seals the report. */
export async function runSuite(
  suite: Suite,
  subject: Subject | InProcessSubject,
  gaps: readonly Gap[],
  settings: RunSettings,
  controls: RunControls = {},
): Promise<Run> {
  const prepared = prepare(suite, subject, gaps, settings);
  const asked = await askAndJudge(prepared, controls);
  const { ledger, findings, unjudged } = asked;
  const details = detailsIn(ledger, suite, prepared.rules);
  if (unjudged !== undefined) {
    const results = ledger.results(prepared.positions, false);
    throw new CutShort({ suite, subject: nameOf(prepared, asked.greeting), results, unjudged, details });
  }
  const dead = deadGlobs(gaps, suite.byId).map((glob) => ({ reason: "gaps" as const, ...glob }));
  const problems = [...findings.problems, ...dead];
  const report = sealReport(prepared, asked, problems);
  return {
    report,
    suite,
    problems,
    details,
    warnings: warningsOf(prepared, asked, report),
    durations: asked.stopwatch.stop(),
    answersOf: (testCase) => ledger.answersOf(testCase),
    nativeReport: once(() => nativeReportOf(prepared, asked)),
  };
}

function prepare(suite: Suite, subject: Prepared["subject"], gaps: readonly Gap[], settings: RunSettings): Prepared {
  const selected = select(suite, settings);
  refuseMissingParts(suite, settings);
  const { positions } = selected;
  const selectedIds = once(() => new Set(positions.map((position) => suite.cases.ids[position])));
  const isSelected = ({ id }: Case): boolean => positions.length === suite.cases.length || selectedIds().has(id);
  return { ...selected, suite, subject, settings, isSelected, rules: rulesFor(suite, subject, coverageOf(gaps)) };
}

function sealReport(
  prepared: Prepared,
  { ledger, greeting, plan, warnings }: Asked,
  problems: Run["problems"],
): Report {
  const { suite, subject, settings, rules, positions, selection } = prepared;
  const { secrets } = rules.redaction;
  const results = ledger.results(positions, selection !== undefined);
  if (results.length < positions.length) throw new Error("a selected case got no verdict");
  if (judgesNothing(results)) {
    // A shard may have drawn only skips. That will do if another shard has a case that cannot be skipped.
    const cannotBeSkipped = mustBeJudged(suite, plan, rules.covering);
    if (!select(suite, { ...settings, shard: undefined }).cases.some(cannotBeSkipped)) requireJudged(results);
  }
  const warningFor = (reason: string) => (message: string) => ({ reason, message: secrets.text(message) });
  const levels = selection?.shard && citationsDigest(suite.cases.toCheck());
  return seal({
    suite: {
      name: suite.name,
      digest: suiteDigest(ledger.caseKeys(), suite.resourcesDigest),
      ...(suite.codeDigest && { code: suite.codeDigest }),
    },
    subject: {
      name: nameOf(prepared, greeting),
      version: subject.version === undefined ? greeting?.version : secrets.text(subject.version),
      features: greeting?.features?.map(secrets.text).sort(),
    },
    requirements: requirementsOf(suite),
    selection: levels ? { ...selection, levels } : selection,
    strict: settings.strict,
    gaps: ledger.citedGaps(),
    results,
    problems,
    warnings: [
      ...suite.leftOut.map(warningFor("left-out")),
      ...misspeltFeatures(suite, greeting?.features).map(warningFor("feature")),
      ...warningsFrom(results, warnings.observations()),
    ],
  });
}

const warningsOf = ({ suite, isSelected, selection }: Prepared, asked: Asked, report: Report): string[] => [
  ...asked.findings.warnings,
  ...asked.pointers.warnings(suite.cases, (testCase) => selection !== undefined && !isSelected(testCase)),
  ...(report.warnings ?? []).map(({ message }) => message),
  ...asked.warnings.unstable(),
];

function nativeReportOf(
  { suite, selection, rules }: Prepared,
  { ledger, greeting, findings }: Asked,
): string | undefined {
  if (selection !== undefined || findings.problems.length > 0 || !suite.nativeReport) return undefined;
  const { secrets } = rules.redaction;
  // Masking only the text would break a digest in it, and the syntax around a number.
  const cases = suite.cases.map((testCase) => maskedCase(testCase, secrets));
  const answers = suite.cases.map((testCase) =>
    ledger.answersOf(testCase).map((answer) => maskedAnswer(answer, secrets)),
  );
  return secrets.text(suite.nativeReport(cases, answers, greeting));
}

const nameOf = ({ subject, rules }: Prepared, greeting: Greeting | undefined): string =>
  rules.redaction.secrets.text(subject.name ?? greeting?.name ?? commandName(subject as Partial<Subject>));

/** What a subject is called if it has no name. */
export function commandName(subject: SecretSource): string {
  const { text } = secretsOf([subject]);
  return subject.command?.map((word) => basename(text(word))).join(" ") || "server";
}
