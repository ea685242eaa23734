import { basename } from "node:path";
import type { Place } from "../errors.ts";
import { type Case, exchangeOf } from "../judge/case.ts";
import { coverageOf, deadGlobs, type Gap } from "../judge/gaps.ts";
import { suiteDigest } from "../report/digests.ts";
import type { Report } from "../report/report.ts";
import { seal } from "../report/seal.ts";
import type { Answer } from "../subject/answer.ts";
import { connect } from "../subject/connect.ts";
import type { ConnectOptions, Findings, Greeting, Subject } from "../subject/subject.ts";
import type { Suite } from "../suite/suite.ts";
import { Ledger } from "./ledger.ts";
import { featureSlips, planFor, refuseIfIdle } from "./plan.ts";
import { scrubber } from "./scrub.ts";
import { type SelectOptions, select } from "./select.ts";
import { shuffled } from "./shuffle.ts";

export interface Progress {
  readonly done: number;
  readonly total: number;
  readonly failing: number;
}

export interface RunSettings extends SelectOptions, ConnectOptions {
  /** Asks the cases in an order made from this seed. */
  readonly shuffle?: string | undefined;
  /** Asks every case this many times. Its worst verdict counts. */
  readonly repeat?: number | undefined;
  readonly onProgress?: ((progress: Progress) => void) | undefined;
}

/** A report, and what may not be in one. */
export interface Run {
  readonly report: Report;
  readonly suite: Suite;
  readonly greeting: Greeting | undefined;
  readonly warnings: readonly string[];
  /** The report's problems, with stderr and places. */
  readonly problems: readonly (Findings["problems"][number] & { readonly place?: Place | undefined })[];
  /** Empty for a case that was not asked, and for one that passed unless the suite has a native report. */
  answersOf(testCase: Case): readonly Answer[];
}

export async function runSuite(
  suite: Suite,
  subject: Subject,
  gaps: readonly Gap[],
  settings: RunSettings,
): Promise<Run> {
  const { cases, selection } = select(suite, settings);
  const connection = await connect(subject, suite.wire, settings);
  const { greeting } = connection;
  const plan = planFor(suite, cases.keys(), greeting?.features);
  const scrub = scrubber([suite.root, suite.wire.resources, subject.cwd, process.cwd(), process.env.HOME]);
  const { repeat = 1, shuffle, onProgress } = settings;
  const keepsAnswers = repeat > 1 || suite.nativeReport !== undefined;
  const ledger = new Ledger({ ...suite, covering: coverageOf(gaps) }, plan.targets, { scrub, keepsAnswers });
  for (const entry of plan.setAside) ledger.setAside(...entry);

  let findings: Findings;
  let done = 0;
  try {
    refuseIfIdle(plan, greeting?.features);
    for (let round = 1; round === 1 || round <= repeat; round++) {
      const order = shuffle === undefined ? plan.asked : shuffled(plan.asked, `${shuffle}/${round}`);
      const exchanges = { length: order.length, at: (index: number) => exchangeOf(order[index] as Case) };
      await connection.ask(exchanges, (index, answers) => {
        const testCase = order[index] as Case;
        ledger.record(testCase, answers, plan.judged === order.length || cases.has(testCase));
        onProgress?.({ done: ++done, total: order.length * repeat, failing: ledger.failing });
      });
      ledger.endRound();
    }
  } finally {
    findings = await connection.close();
  }

  const problems = [
    ...findings.problems,
    ...deadGlobs(gaps, suite.byId).map((dead) => ({ reason: "gaps" as const, ...dead })),
  ];
  const results = ledger.results(cases, selection !== undefined);
  const report = seal({
    suite: { name: suite.name, digest: suiteDigest(suite.cases, suite.resourcesDigest, results) },
    subject: {
      name: subject.name ?? greeting?.name ?? subject.command.map((word) => basename(word)).join(" "),
      version: subject.version ?? greeting?.version,
      features: greeting?.features && [...greeting.features].sort(),
    },
    selection,
    gaps: ledger.citedGaps(),
    results,
    problems,
  });
  const warnings = [...findings.warnings, ...featureSlips(suite, greeting?.features), ...ledger.warnings()];
  return {
    report,
    suite,
    greeting,
    warnings,
    problems,
    answersOf: (testCase) => ledger.entries.get(testCase)?.answers ?? [],
  };
}
