// What the runner, the hook in the tests' processes and the trial processes tell each other.
import type { Compiled } from "../suite/user-module.ts";

/** The variable that names the folder with the plan, in which each process of the tests writes its log. */
export const FOLDER_VARIABLE = "INVIGIL_CAPTURE";
export const PLAN_FILE = "plan.json";

/** What a fresh process found in the library. A test runner may rename parameters, so their names come from here. */
export interface WatchPlan {
  readonly entry: string;
  readonly parameters: Readonly<Record<string, readonly string[]>>;
  /** The library's own files. Tests may load any of them. */
  readonly files: Readonly<Record<string, LibraryFile>>;
  /** The kinds whose code names a dangerous function. */
  readonly effects: Readonly<Record<string, string>>;
  readonly unwatched: readonly { readonly name: string; readonly why: string }[];
}

export interface LibraryFile {
  /** The kind of each export that is public, by its path in this file. */
  readonly kinds: Readonly<Record<string, string>>;
  /** The names that an `import` of this file has for those exports, or for the objects that hold them. */
  readonly names: readonly string[];
}

/** A line of a log. A call that repeats an earlier one is written as that one's position among these. */
export interface LoggedCall {
  readonly kind: string;
  readonly line?: string | undefined;
  readonly why?: string | undefined;
  readonly effect?: string | undefined;
  /** The digest of what the test was given. */
  readonly answer?: string | undefined;
}

export interface Description {
  readonly plan: WatchPlan;
  /** A trial is sent this first, since to compile a library takes far longer than its calls do. */
  readonly compiled: Compiled;
}

export interface TrialRequest {
  readonly calls: readonly (readonly [kind: string, line: string])[];
}

/** Where the facade of an ES module finds the wrappers. */
export const FACADE_GLOBAL = "invigil.capture";
