// The functions that programs call. Each loads the pipeline when first used, so that a suite module's import is cheap.

import { InvigilError } from "../errors.ts";
import { deadGlobs, type Gap } from "../gaps/matching.ts";
import type { Case } from "../judge/case.ts";
import { type Change, diffOf, hasRegressed, type ReportDiff } from "../report/diff.ts";
import type { Match } from "../report/match.ts";
import { conforms, type WholeReport as Report, wholeReport } from "../report/report.ts";
import type { Run, RunSettings } from "../run/run.ts";
import { type SelectOptions, selectInMemory } from "../select/select.ts";
import { SWITCH, TEXT, TEXT_OR_TEXTS } from "../settings/argument-schemas.ts";
import { checkedArgument, checkedOptions } from "../settings/arguments.ts";
import { schemaOfSetting } from "../settings/schemas.ts";
import { MIB } from "../settings/setting.ts";
import { pickSettings, type SettingsIn } from "../settings/table.ts";
import type { InProcessSubject, Subject } from "../subject/subject.ts";
import type { SuiteSource } from "../suite/load.ts";
import type { LoadOptions, Suite } from "../suite/suite.ts";
import type { Check } from "./check.ts";
import { checkedSubject, LOAD_OPTIONS, REPORT, RUN_OPTIONS, SUBJECT, SUITE_SOURCE } from "./options.ts";

export interface LoadSuiteOptions extends LoadOptions, SelectOptions, SettingsIn<"judge"> {
  /** A gaps file, or several that add up. */
  readonly gaps?: string | readonly string[] | undefined;
}

/** For a program. Those for a library in this process are `RunOptions<ServeOptions>`. */
export interface RunOptions<Tested extends Subject | InProcessSubject = Subject> extends LoadSuiteOptions, RunSettings {
  readonly suite: SuiteSource;
  readonly subject: Tested;
}

export interface RunResult {
  /** What exit status 0 means on the command line. */
  readonly conforms: boolean;
  readonly report: Report;
  readonly warnings: readonly string[];
  /** The report in the suite's own format, if it has one, and the whole suite ran with no problem of the subject's. */
  readonly nativeReport: string | undefined;
}

export interface RunConfigOptions extends LoadSuiteOptions, RunSettings {
  /** One suite, in place of all that the config lists. */
  readonly suite?: string | undefined;
  /** Some of the config's subjects, by name. */
  readonly subject?: readonly string[] | undefined;
}

export interface RunConfigResult {
  /** Whether every pair of suite and subject ran, and conforms. */
  readonly conforms: boolean;
  readonly runs: readonly RunResult[];
  readonly couldNotRun: readonly { readonly suite: string; readonly subject: string; readonly error: InvigilError }[];
  /** Those about the config and the suites. A run's own are in `runs`. */
  readonly warnings: readonly string[];
}

export interface DiffOptions {
  readonly common?: boolean | undefined;
  readonly strict?: boolean | undefined;
}

export interface Diff extends Pick<ReportDiff, "problems" | "uncompared"> {
  readonly changes: Readonly<Record<Change, readonly Match[]>>;
  readonly regressed: boolean;
}

export interface LoadedSuite {
  readonly name: string;
  /** The selected cases, in order. */
  readonly cases: readonly Case[];
  readonly check: Check;
  readonly warnings: readonly string[];
}

/** Runs one suite against one subject. Throws an `InvigilError` where the command line would exit 2. */
export async function run(given: RunOptions<Subject | InProcessSubject>): Promise<RunResult> {
  const options = checkedOptions(
    "run()",
    given,
    { ...RUN_OPTIONS, suite: SUITE_SOURCE, subject: SUBJECT },
    "suite",
    "subject",
  );
  const subject = checkedSubject(options.subject);
  const [suite, gaps] = await open(options.suite, options);
  const { runSuite } = await import("../run/run.ts");
  return resultOf(await runSuite(suite, subject, gaps, options), suite.warnings);
}

/** Does what `invigil run --config FILE` does, and writes the files that the config names. It prints nothing. */
export async function runConfig(file: string, given: RunConfigOptions = {}): Promise<RunConfigResult> {
  checkedArgument("runConfig(): the config", file, TEXT);
  const warnings: string[] = [];
  const warn = (message: string): number => warnings.push(message);
  const rules = { ...RUN_OPTIONS, suite: TEXT, subject: TEXT_OR_TEXTS };
  const [{ Project }, { resolveTargets }, { runTargets }, { writeOutputs }, { abandonConfig, startRun }] =
    await Promise.all([
      import("../project/project.ts"),
      import("../project/targets.ts"),
      import("../commands/run/run-targets.ts"),
      import("../outputs/outputs.ts"),
      import("../commands/run/run-outputs.ts"),
    ]);
  let checkedGiven: RunConfigOptions;
  try {
    checkedGiven = checkedOptions("runConfig()", given, rules);
  } catch (error) {
    await abandonConfig(file, given, { warn, invocation: [] });
    throw error;
  }
  const { onProgress, ...options } = checkedGiven;
  const couldNotRun: RunConfigResult["couldNotRun"][number][] = [];
  const project = new Project(
    { ...options, subject: options.subject && [options.subject].flat(), config: file },
    {
      warn,
      buildOutput: options.onStderr,
      progress: onProgress && (() => ({ update: onProgress, clear() {} })),
      invocation: ["npx", "invigil"],
    },
  );
  const { suite } = options;
  const targets = await startRun(project, { suite }, () => resolveTargets(project, suite));
  const { runs, views, unrun, outputs } = await runTargets(
    project,
    targets,
    { suite, ...pickSettings("run", options) },
    {
      couldNotRun: (pair, error) => couldNotRun.push({ ...pair, error }),
    },
  );
  await writeOutputs(project, views, outputs, unrun);
  if (targets.length === 1 && couldNotRun[0]) throw couldNotRun[0].error;
  const results = runs.map((each) => resultOf(each, []));
  return {
    conforms: unrun.length === 0 && results.every((each) => each.conforms),
    runs: results,
    couldNotRun,
    warnings,
  };
}

function resultOf(finished: Run, earlierWarnings: readonly string[]): RunResult {
  const { report, warnings } = finished;
  const result = {
    conforms: conforms(report),
    report: wholeReport(report),
    warnings: [...new Set([...earlierWarnings, ...warnings])],
  };
  try {
    return { ...result, nativeReport: finished.nativeReport() };
  } catch (error) {
    // A native format may need data that this subject lacks. That should fail only a caller that asks for it, so the
    // member is hidden from one that copies or prints the result.
    const get = (): never => {
      throw error;
    };
    return Object.defineProperty(result, "nativeReport", { get }) as typeof result & RunResult;
  }
}

/** Reads a report losslessly. Throws an `InvigilError` if the file is not a report, or has been altered. */
export async function readReport(file: string, given: Pick<LoadSuiteOptions, "maxFile"> = {}): Promise<Report> {
  checkedArgument("readReport(): the file", file, TEXT);
  const { maxFile } = checkedOptions("readReport()", given, { maxFile: schemaOfSetting("maxFile") });
  const options = { maxReport: maxFile === undefined ? undefined : maxFile / MIB };
  return wholeReport((await import("../report/read.ts")).readReportFile(file, options).report);
}

/** What changed from one report to another. `regressed` is what exit status 1 of `invigil diff` means. */
export function diffReports(old: Report, next: Report, given: DiffOptions = {}): Diff {
  checkedArgument("diffReports(): the old report", old, REPORT);
  checkedArgument("diffReports(): the new report", next, REPORT);
  const { common = false, strict = false } = checkedOptions("diffReports()", given, { common: SWITCH, strict: SWITCH });
  const diff = diffOf(old, next, common);
  const { problems, uncompared } = diff;
  const lists = Object.entries(diff.changes).map(([name, matches]) => [name, [...matches]]);
  const changes = Object.fromEntries(lists) as Diff["changes"];
  return { regressed: hasRegressed({ diffs: [diff], dropped: [], fresh: [] }, strict), changes, problems, uncompared };
}

/** Loads a suite, for a test runner that shows its cases one by one. */
export async function loadSuite(source: SuiteSource, given: LoadSuiteOptions = {}): Promise<LoadedSuite> {
  const options = checkedOptions("loadSuite()", given, LOAD_OPTIONS);
  const [suite, gaps] = await open(checkedArgument("loadSuite(): the suite", source, SUITE_SOURCE), options);
  const [dead] = deadGlobs(gaps, suite.byId);
  if (dead) throw new InvigilError(dead.message, { place: dead.place });
  const cases = selectInMemory(suite, options);
  const { checker } = await import("./check.ts");
  return { name: suite.name, cases, check: checker(suite, gaps, cases, options), warnings: suite.warnings };
}

async function open(source: SuiteSource, options: LoadSuiteOptions): Promise<[Suite, Gap[]]> {
  const [{ load }, { readGaps }] = await Promise.all([import("../suite/load.ts"), import("../gaps/read.ts")]);
  const suite = await load(source, options);
  return [suite, await readGaps([options.gaps ?? []].flat(), suite, options)];
}
