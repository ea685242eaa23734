import * as z from "zod/mini";
import { InvigilError } from "../../errors.ts";
import { HIGHEST_MAX_DEPTH, type JsonObject, parseJson } from "../../json/index.ts";
import { type CtkCase, fromCase, toCase } from "../../presets/flowspec2/ctk-case.ts";
import preset from "../../presets/flowspec2/index.ts";
import { corpusJson } from "../../presets/flowspec2/native-report.ts";
import { pythonDigest } from "../../presets/flowspec2/python-json.ts";
import { TEXT } from "../../settings/argument-schemas.ts";
import { checkedOptions } from "../../settings/arguments.ts";
import { schemaOfSetting } from "../../settings/schemas.ts";
import type { Subject } from "../../subject/subject.ts";
import { loadSuite, type RunOptions, run } from "../library.ts";
import type { CheckReport, Engine } from "./engine.ts";
import { engineSubject } from "./engine-subject.ts";

/** A corpus with its fixtures read in and its mutations applied. It is frozen, and refers to no file. */
export interface CtkCorpus {
  readonly digest: string;
  readonly cases: readonly CtkCase[];
  /** As `CtkCorpus.to_dict()`: `format`, `version` and `cases`. */
  toJSON(): JsonObject;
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
  /** As `CtkReport.to_dict()`: the value of that text. */
  toJSON(): JsonObject;
}

/** Either a program that answers the preset's requests, or an engine in this process. */
export type RunCtkOptions = Pick<
  RunOptions,
  "jobs" | "timeout" | "startTimeout" | "maxLine" | "signal" | "onProgress" | "onStderr"
> & {
  /** The identifier of the profile that the engine must report. */
  readonly profile?: string | undefined;
} & (
    | (Pick<Subject, "command" | "cwd" | "env"> & { readonly engine?: undefined })
    | { readonly engine: Engine; readonly command?: undefined }
  );

type AnyOptions = Omit<RunCtkOptions, "engine" | "command"> &
  Partial<Pick<Subject, "command" | "cwd" | "env">> & { readonly engine?: Engine | undefined };

/** `run` checks their values. */
const PASSED_ON = "engine command cwd env jobs timeout startTimeout maxLine signal onProgress onStderr".split(" ");
const CTK_OPTIONS = { profile: TEXT, ...Object.fromEntries(PASSED_ON.map((name) => [name, z.unknown()])) };

/** Loads a manifest, or the one `*.ctk.json` in a folder. Throws an `InvigilError` at the place of any defect. */
export async function loadCtkCorpus(manifest: string, given: Pick<RunOptions, "maxFile"> = {}): Promise<CtkCorpus> {
  if (typeof manifest !== "string") throw new InvigilError("loadCtkCorpus takes the path of a manifest");
  const { maxFile } = checkedOptions("loadCtkCorpus()", given, { maxFile: schemaOfSetting("maxFile") });
  const cases = (await loadSuite(preset, { root: manifest, maxFile })).cases.map(fromCase);
  const json = corpusJson(cases);
  return sealed({ digest: pythonDigest(json), cases }, json);
}

/**
 * Runs every case. Throws an `InvigilError` if the engine won't start or has another profile than the one that was asked
 * for, or if the run has a problem outside any case.
 */
export async function runCtkCorpus(corpus: Pick<CtkCorpus, "cases">, given: RunCtkOptions): Promise<CtkReport> {
  if (!Array.isArray(corpus?.cases)) throw new InvigilError("runCtkCorpus takes what `await loadCtkCorpus(…)` gives");
  const { profile, engine, command, cwd, env, ...settings } = checkedOptions<AnyOptions>(
    "runCtkCorpus()",
    given,
    CTK_OPTIONS,
  );
  if ((engine === undefined) === (command === undefined))
    throw new InvigilError("runCtkCorpus needs either a command or an engine, and not both");
  if (engine !== undefined && (cwd ?? env) !== undefined)
    throw new InvigilError("runCtkCorpus(): cwd and env are for a command. Leave them out for an engine.");
  const subject = engine === undefined ? ({ command, cwd, env } as Subject) : engineSubject(engine);
  if (engine !== undefined) requireProfile(profile, engine.profile);
  const { report, nativeReport } = await run({
    suite: { ...preset, cases: () => corpus.cases.map(toCase) },
    subject,
    ...settings,
  });
  if (nativeReport === undefined) {
    const problems = report.problems.map(({ message }) => `\n  ${message}`).join("");
    const hint = "For the engine's stderr and each case's verdict: invigil run flowspec2 --root CORPUS -- COMMAND";
    throw new InvigilError(`the run had problems that a ctk-report cannot hold:${problems}`, { hint });
  }
  const parsed = parseReport(nativeReport);
  requireProfile(profile, parsed.profile);
  return parsed;
}

function requireProfile(wanted: string | undefined, reported: string): void {
  if (wanted === undefined || wanted === reported) return;
  throw new InvigilError(`the engine has the profile ${JSON.stringify(reported)}, not ${JSON.stringify(wanted)}`, {
    hint: "The engine chooses its profile. The Python adapter takes --profile MODULE:NAME.",
  });
}

function parseReport(text: string): CtkReport {
  const json = parseJson(text, { maxDepth: HIGHEST_MAX_DEPTH }) as JsonObject;
  const { passed, digest, corpus_digest, profile, cases } = json as unknown as CtkReport & { corpus_digest: string };
  return sealed({ passed, digest, corpusDigest: corpus_digest, profile, cases, canonicalJson: () => text }, json);
}

/** `toJSON` is hidden, so that a copy with other cases does not inherit the form of the whole. */
function sealed<T extends object>(members: T, json: JsonObject): T & { toJSON(): JsonObject } {
  freeze(json);
  return freeze(Object.defineProperty(members, "toJSON", { value: () => json })) as T & { toJSON(): JsonObject };
}

/** A digest must stay that of the content beside it. */
function freeze<T>(value: T): T {
  if (typeof value === "object" && value !== null) for (const part of Object.values(value)) freeze(part);
  return Object.freeze(value);
}
