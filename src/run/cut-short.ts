import type { Result } from "../judge/result.ts";
import type { List } from "../list.ts";
import type { Run } from "./run.ts";

/** What is known of a run that stopped early. It has no report, so nothing can take it for a finished one. */
export interface PartialRun extends Pick<Run, "suite" | "details"> {
  readonly subject: string;
  /** Of the cases that were judged, in the suite's order. */
  readonly results: List<Result>;
  /** Answers that were still to come. */
  readonly unjudged: number;
}

export class CutShort extends Error {
  readonly run: PartialRun;

  constructor(run: PartialRun) {
    super("the run was cut short");
    this.run = run;
  }
}
