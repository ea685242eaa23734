import { closeSync, openSync, readFileSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { isInvigilError } from "../../../errors.ts";
import type { Case } from "../../../judge/case.ts";
import { makeScratch } from "../../../subject/process/scratch.ts";
import { endOfProcess } from "../asker.ts";
import { type Baseline, startIn } from "../baseline.ts";
import { functionNameFor, type LineProbe, withProbes } from "../probes.ts";
import { type RunningSubject, watchSilence } from "../running-subject.ts";
import { type Worsens, worseningIn } from "../score.ts";
import type { ParsedSource } from "../source.ts";
import type { SubjectCopy } from "../subject-copy.ts";
import type { Switching } from "./sites.ts";

/** The position in which a process starts. A probe's is its index, and no probe has a negative one. */
export const LOADING = -1;
/** A position is padded to this, so that one write replaces it whole. */
const WIDTH = 10;

/** The indexes of probes that were reached while the switch was in one position. */
export type SitesReached = readonly [position: number, indexes: readonly string[]];

/** The first case whose verdict worsens, or what ended the process before any did. */
type Failing = Case | "none" | "crash" | "hang";

/** A copy with probes in one file, and the lasting process that runs it. Nothing else may use the copy until `stop`. */
export class SwitchedCopy {
  protected readonly baseline: Baseline;
  private readonly copy: SubjectCopy;
  private readonly source: ParsedSource;
  private readonly text: string;
  private readonly worsens: Worsens;
  private readonly scratch = makeScratch();
  private readonly log = join(this.scratch.folder, "log");
  private readonly position: number;
  private running: RunningSubject | undefined;
  /** The subject does not start with this text. */
  private isBroken = false;

  constructor(baseline: Baseline, copy: SubjectCopy, source: ParsedSource, probes: readonly LineProbe[]) {
    [this.baseline, this.copy, this.source] = [baseline, copy, source];
    this.worsens = worseningIn(baseline, copy);
    const [name, position] = [functionNameFor(source.name), join(this.scratch.folder, "position")];
    const code = (source.language.switching as Switching).definition(name, position, this.log);
    this.text = withProbes(source.text, probes, name, { at: source.definitionAt, code });
    this.position = openSync(position, "w");
    writeFileSync(this.log, "");
  }

  /** Asks a batch with the switch in one position. A subject that does not start counts as a crash. */
  async firstFailing(
    position: number,
    cases: readonly Case[],
    silenceMs: number = this.baseline.limits.answerMs,
  ): Promise<Failing> {
    this.running ??= await this.start();
    const { running } = this;
    if (running === undefined) return "crash";
    this.switchTo(position);
    let first: Case | undefined;
    let cut: Failing = "crash";
    const silence = watchSilence(silenceMs, () => {
      cut = "hang";
      running.stop();
    });
    try {
      await running.ask(cases, {
        answered: (testCase, attempt) => {
          silence.heard();
          if (endOfProcess(attempt.answers)) running.stop();
          else if (!first && this.worsens(testCase, attempt)) first = testCase;
        },
        setAside: running.stop,
      });
    } catch (error) {
      if (!isInvigilError(error)) throw error;
      running.stop();
    } finally {
      silence.cancel();
    }
    if (!running.hasStopped) return first ?? "none";
    await this.stop();
    return first ?? cut;
  }

  /** Those of the last question may be missing, since they are written after its answers. */
  sitesReached(): SitesReached[] {
    const lines = readFileSync(this.log, "utf8").split("\n").slice(0, -1);
    return lines.map((line) => JSON.parse(line) as SitesReached);
  }

  /** Ends the process, and leaves the copy to others until the next question. */
  async stop(): Promise<void> {
    const { running } = this;
    this.running = undefined;
    running?.stop();
    await running?.close();
  }

  async close(): Promise<void> {
    closeSync(this.position);
    await this.stop().finally(this.scratch.remove);
  }

  private switchTo(position: number): void {
    writeSync(this.position, String(position).padEnd(WIDTH), 0);
  }

  private async start(): Promise<RunningSubject | undefined> {
    if (this.isBroken) return undefined;
    const { baseline, copy } = this;
    this.switchTo(LOADING);
    copy.plant(this.source, this.text);
    try {
      return await startIn(baseline, copy, { startTimeout: baseline.limits.startMs / 1000 });
    } catch (error) {
      if (!isInvigilError(error)) throw error;
      this.isBroken = true;
      return undefined;
    }
  }
}
