// Under --watch each run is a process of its own, since Node.js cannot load an edited module again. This is what it and
// the watcher tell each other.

/** Set in the environment of a run's process. */
export const IN_WATCHED_RUN = "INVIGIL_WATCHED_RUN";

/** All absolute. */
export interface WatchedPaths {
  /** Watched with all that is below them. */
  readonly folders: readonly string[];
  readonly files: readonly string[];
  /** Those of `files` that the suites and the config were read from. */
  readonly loaded: readonly string[];
  readonly config?: string | undefined;
}

/** The ids that failed last, by a key for each pair of suite and subject. */
export type LastFailures = Readonly<Record<string, readonly string[]>>;

/** After `paths`, `building` and `built`, the run waits for `go`. */
export type FromRun =
  | { readonly type: "paths"; readonly paths: WatchedPaths }
  | { readonly type: "building" | "built" }
  | { readonly type: "writing"; readonly file: string }
  | { readonly type: "failures"; readonly failures: LastFailures };

export type ToRun = { readonly type: "go"; readonly failures: LastFailures } | { readonly type: "stop" };
