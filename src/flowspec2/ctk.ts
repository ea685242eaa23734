import { InvigilError } from "../errors.ts";
import { HIGHEST_MAX_DEPTH, type JsonObject, parseJson } from "../json/index.ts";
import { loadSuite, type RunOptions, run } from "../library.ts";
import { type CtkCase, fromCase, toCase } from "../presets/flowspec2/ctk-case.ts";
import preset from "../presets/flowspec2/index.ts";
import { corpusDigest } from "../presets/flowspec2/native-report.ts";
import type { Subject } from "../subject/subject.ts";
import type { CheckReport, Engine } from "./engine.ts";
import { engineSubject } from "./engine-subject.ts";

/** A corpus with its fixtures read in and its mutations applied. It is frozen, and refers to no file. */
export interface CtkCorpus {
  readonly digest: string;
  readonly cases: readonly CtkCase[];
}

export interface CtkReport {
  readonly passed: boolean;
  readonly digest: string;
  readonly corpusDigest: string;
  readonly profile: string;
  /** In the corpus's order, each as the report's text has it. */
  readonly cases: readonly {
    readonly identifier: string;
    readonly passed: boolean;
    readonly failures: readonly string[];
    /** Empty if the engine gave no check report that can be judged. */
    readonly check: Partial<CheckReport>;
    /** The IR's identity, its digests, and the IR itself as `canonical_ir`. */
    readonly ir?: JsonObject;
    /** Empty unless every turn gave a trace. */
    readonly runtime_trace: readonly JsonObject[];
  }[];
  /** The text of the `flowspec2/ctk-report`. */
  canonicalJson(): string;
}

/** Either a program that answers the preset's requests, or an engine in this process. */
export type RunCtkOptions = Pick<
  RunOptions,
  "jobs" | "timeout" | "startTimeout" | "maxLine" | "signal" | "onProgress" | "onStderr"
> &
  (
    | (Pick<Subject, "command" | "cwd" | "env"> & { readonly engine?: undefined })
    | { readonly engine: Engine; readonly command?: undefined }
  );

/** Loads a manifest, or the one `*.ctk.json` in a folder. Throws an `InvigilError` at the place of any defect. */
export async function loadCtkCorpus(
  manifest: string,
  { maxFile }: Pick<RunOptions, "maxFile"> = {},
): Promise<CtkCorpus> {
  if (typeof manifest !== "string") throw new InvigilError("loadCtkCorpus takes the path of a manifest");
  const cases = (await loadSuite(preset, { root: manifest, maxFile })).cases.map(fromCase);
  return freeze({ digest: corpusDigest(cases), cases });
}

/** Runs every case. Throws an `InvigilError` if the engine won't start, or if the run has a problem outside any case. */
export async function runCtkCorpus(corpus: CtkCorpus, options: RunCtkOptions): Promise<CtkReport> {
  if (!Array.isArray(corpus?.cases)) throw new InvigilError("runCtkCorpus takes what `await loadCtkCorpus(…)` gives");
  if ((options?.engine === undefined) === (options?.command === undefined))
    throw new InvigilError("runCtkCorpus needs either a command or an engine, and not both");
  const { jobs, timeout, startTimeout, maxLine, signal, onProgress, onStderr } = options;
  const { report, nativeReport } = await run({
    suite: { ...preset, cases: () => corpus.cases.map(toCase) },
    subject:
      options.engine === undefined
        ? { command: options.command, cwd: options.cwd, env: options.env }
        : engineSubject(options.engine),
    ...{ jobs, timeout, startTimeout, maxLine, signal, onProgress, onStderr },
  });
  if (nativeReport !== undefined) return parseReport(nativeReport);
  const problems = report.problems.map(({ message }) => `\n  ${message}`).join("");
  const hint = "For the engine's stderr and each case's verdict: invigil run flowspec2 --root CORPUS -- COMMAND";
  throw new InvigilError(`the run had problems that a ctk-report cannot hold:${problems}`, { hint });
}

function parseReport(text: string): CtkReport {
  const { passed, digest, corpus_digest, profile, cases } = parseJson(text, {
    maxDepth: HIGHEST_MAX_DEPTH,
  }) as unknown as CtkReport & { corpus_digest: string };
  return freeze({ passed, digest, corpusDigest: corpus_digest, profile, cases, canonicalJson: () => text });
}

/** A digest must stay that of the content beside it. */
function freeze<T>(value: T): T {
  if (typeof value === "object" && value !== null) for (const part of Object.values(value)) freeze(part);
  return Object.freeze(value);
}
