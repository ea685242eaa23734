import type { ReadOptions } from "../documents/document.ts";
import type { Place } from "../errors.ts";
import type { CompareOptions, Json } from "../json/index.ts";
import type { Case } from "../judge/case.ts";
import type { CustomJudge } from "../judge/failures.ts";
import type { AllowedSkip } from "../judge/judge.ts";
import type { Level } from "../judge/level.ts";
import type { ComputeReply } from "../judge/script.ts";
import type { Isolation, SettingsIn } from "../settings/table.ts";
import type { Answer } from "../subject/answer.ts";
import type { Greeting, Wire } from "../subject/subject.ts";
import type { CaseIndex, CaseList } from "./case-list.ts";

/** The settings that suite files and suite modules share. */
export interface Settings {
  readonly name: string;
  readonly description?: string | undefined;
  /** The kind of each case that names none. */
  readonly kind?: string | undefined;
  readonly compare?: CompareOptions | undefined;
  /** How the exec transport reads a value. */
  readonly stdout?: Wire["stdout"];
  /** How far cases are kept apart, unless the run says otherwise. */
  readonly isolate?: Isolation | undefined;
  /** A folder of shared files, relative to the root. */
  readonly resources?: string | undefined;
  /** Cases with one of these tags run only when they are asked for. */
  readonly optIn?: readonly string[] | undefined;
  /** For each kind, a JSON Schema that the inputs which `compare` makes up must satisfy. */
  readonly inputSchemas?: Readonly<Record<string, Json>> | undefined;
  /** Whether its inputs are calls that `capture` kept. */
  readonly capturedCalls?: boolean | undefined;
}

/** The hooks that only a suite module can define. */
export interface Hooks {
  readonly judge?: CustomJudge | undefined;
  /** Asked about each request to a scripted server, before the script is. */
  readonly reply?: ComputeReply | undefined;
  /** Normalizers of text, by the name that `compare.normalize` gives. One takes the place of a built-in of that name. */
  readonly normalizers?: Readonly<Record<string, (text: string) => string>> | undefined;
  /** Skips that the suite itself permits for a case. They give `gap`, and never go stale. */
  readonly allowedSkips?: ((testCase: Case) => readonly AllowedSkip[]) | undefined;
  /**
   * The exact text of a report in the suite's own format. `answers[i]` belongs to `cases[i]`, and is empty for a case
   * that was not asked. It is called only for a whole run that has no `problems`.
   */
  readonly nativeReport?:
    | ((cases: readonly Case[], answers: readonly (readonly Answer[])[], greeting: Greeting | undefined) => string)
    | undefined;
  /** Recognises an earlier native report, the only file that `--native-report` may then replace. */
  readonly isNativeReport?: ((text: string) => boolean) | undefined;
  /** Why the inputs cannot be varied or examined, where they only refer to data that the subject reads itself. */
  readonly byReference?: string | undefined;
}

/** Cases that the suite should have, and whose data is not there. */
export interface MissingPart {
  /** What is not there, such as a file's path under the root. */
  readonly name: string;
  /** What the ids of its cases would start with. */
  readonly prefixes: readonly string[];
  /** All the tags that its cases would have. */
  readonly tags: readonly string[];
}

/** One thing that the spec asks for. */
export interface Requirement {
  readonly id: string;
  readonly level: Level;
  readonly text: string;
  /** The heading that it stands under. */
  readonly section?: string | undefined;
  readonly place?: Place | undefined;
  /** Why no case tests it. */
  readonly notTested?: string | undefined;
}

/** A file of prose, with its requirements marked. */
export interface MarkedSpec {
  /** Under the root. */
  readonly path: string;
  readonly blocks: readonly SpecBlock[];
}

export interface SpecBlock {
  readonly type: "heading" | "paragraph" | "item" | "row" | "code";
  /** Of a heading or a list's item, from 1. */
  readonly depth: number;
  readonly text: string;
  /** The parts of the text that are requirements, in order. */
  readonly marks: readonly (readonly [start: number, end: number, id: string])[];
}

/** A loaded suite. Each case is complete in itself: the suite's `kind` and `compare` are already in it. */
export interface Suite extends Omit<Settings, "stdout" | "resources">, Hooks {
  /** Absolute. */
  readonly root: string;
  /** The files that were read to load it. Text that they spell out is not a secret. */
  readonly files: readonly string[];
  readonly cases: CaseList;
  readonly byId: CaseIndex;
  readonly wire: Wire;
  readonly resourcesDigest: string | undefined;
  /** Of the user's code that verdicts rest on, if there is any. */
  readonly codeDigest: string | undefined;
  /** The ids of the cases that others are compared with. */
  readonly referenced: ReadonlySet<string>;
  /** In the spec's order. Absent if the suite names none. */
  readonly requirements?: readonly Requirement[] | undefined;
  /** The prose in which requirements were found. */
  readonly specs?: readonly MarkedSpec[] | undefined;
  readonly missing: readonly MissingPart[];
  /** What its files hold that gave no case. Reports store these messages. */
  readonly leftOut: readonly string[];
  /** Likely mistakes in its files, and then `leftOut`. */
  readonly warnings: readonly string[];
}

export type LoadOptions = SettingsIn<"load"> & Omit<ReadOptions, "repeats" | "strictJson">;
