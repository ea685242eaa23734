// The functions that programs call. Each loads the pipeline when first used, so that a suite module's import is cheap.

import { InvigilError } from "./errors.ts";
import type { Case } from "./judge/case.ts";
import { deadGlobs, type Gap } from "./judge/gaps.ts";
import { conforms, type Report } from "./report/report.ts";
import type { Check } from "./run/check.ts";
import type { RunSettings } from "./run/run.ts";
import { type SelectOptions, select } from "./run/select.ts";
import type { Subject } from "./subject/subject.ts";
import type { SuiteSource } from "./suite/load.ts";
import type { LoadOptions, Suite } from "./suite/suite.ts";

export interface LoadSuiteOptions extends LoadOptions, SelectOptions {
  /** A gaps file. */
  readonly gaps?: string | undefined;
}

export interface RunOptions extends LoadSuiteOptions, RunSettings {
  readonly suite: SuiteSource;
  readonly subject: Subject;
}

export interface RunResult {
  /** What exit status 0 means on the command line. */
  readonly conforms: boolean;
  readonly report: Report;
  readonly warnings: readonly string[];
}

export interface LoadedSuite {
  readonly name: string;
  /** The selected cases, in order. */
  readonly cases: readonly Case[];
  readonly check: Check;
  readonly warnings: readonly string[];
}

/** Holds one subject to one suite. Throws an `InvigilError` where the command line would exit 2. */
export async function run(options: RunOptions): Promise<RunResult> {
  const [suite, gaps] = await open(options.suite, options);
  const { runSuite } = await import("./run/run.ts");
  const { report, warnings } = await runSuite(suite, options.subject, gaps, options);
  return { conforms: conforms(report), report, warnings: [...suite.warnings, ...warnings] };
}

/** Loads a suite, for a test runner that shows its cases one by one. */
export async function loadSuite(source: SuiteSource, options: LoadSuiteOptions = {}): Promise<LoadedSuite> {
  const [suite, gaps] = await open(source, options);
  const [dead] = deadGlobs(gaps, suite.byId);
  if (dead) throw new InvigilError(dead.message, { place: dead.place });
  const cases = [...select(suite, options).cases.keys()];
  const { checker } = await import("./run/check.ts");
  return { name: suite.name, cases, check: checker(suite, gaps), warnings: suite.warnings };
}

async function open(source: SuiteSource, options: LoadSuiteOptions): Promise<[Suite, Gap[]]> {
  const [{ load }, { gapsFor, readGaps }] = await Promise.all([
    import("./suite/load.ts"),
    import("./project/gaps/file.ts"),
  ]);
  const suite = await load(source, options);
  return [suite, options.gaps === undefined ? [] : gapsFor(suite.name, await readGaps(options.gaps))];
}
