import { isInvigilError } from "../../../errors.ts";
import type { Case } from "../../../judge/case.ts";
import type { Sink } from "../../../run/executor.ts";
import { endOfProcess } from "../asker.ts";
import { type Baseline, startIn } from "../baseline.ts";
import type { LineProbe } from "../probes.ts";
import { type RunningSubject, watchSilence } from "../running-subject.ts";
import { type Worsens, worseningIn } from "../score.ts";
import type { ParsedSource } from "../source.ts";
import type { SubjectCopy } from "../subject-copy.ts";
import { LOADING, Switches } from "./switches.ts";

/** What ends the process in the middle of a batch. */
type Cut = "crash" | "hang";

/** The first case whose verdict worsens, or what came before any did. */
type Failing = Case | "none" | Cut;

/** A copy with probes in one file, and the lasting process that runs it. Nothing else may use the copy until `stop`. */
export class SwitchedCopy {
  protected readonly baseline: Baseline;
  private readonly copy: SubjectCopy;
  readonly switches: Switches;
  private readonly worsens: Worsens;
  private running: RunningSubject | undefined;
  /** The subject does not start with this text. */
  private isBroken = false;

  constructor(baseline: Baseline, copy: SubjectCopy, source: ParsedSource, probes: readonly LineProbe[]) {
    [this.baseline, this.copy] = [baseline, copy];
    this.worsens = worseningIn(baseline, copy);
    this.switches = new Switches(source, probes);
  }

  /** Asks a batch with the switch in one position. A subject that does not start counts as a crash. */
  async ask(
    position: number,
    cases: readonly Case[],
    onAnswered?: Sink["answered"],
    silenceMs: number = this.baseline.limits.answerMs,
  ): Promise<Cut | undefined> {
    this.running ??= await this.start();
    const { running } = this;
    if (running === undefined) return "crash";
    this.switches.switchTo(position);
    let cut: Cut = "crash";
    const silence = watchSilence(silenceMs, () => {
      cut = "hang";
      running.stop();
    });
    try {
      await running.ask(cases, {
        answered(testCase, attempt) {
          silence.heard();
          if (endOfProcess(attempt.answers)) running.stop();
          else onAnswered?.(testCase, attempt);
        },
        setAside: running.stop,
      });
    } catch (error) {
      if (!isInvigilError(error)) throw error;
      running.stop();
    } finally {
      silence.cancel();
    }
    if (!running.hasStopped) return undefined;
    await this.stop();
    return cut;
  }

  async firstFailing(position: number, cases: readonly Case[], silenceMs?: number): Promise<Failing> {
    let first: Case | undefined;
    const onAnswered: Sink["answered"] = (testCase, attempt) => {
      if (!first && this.worsens(testCase, attempt)) first = testCase;
    };
    const cut = await this.ask(position, cases, onAnswered, silenceMs);
    return first ?? cut ?? "none";
  }

  /** Ends the process, and leaves the copy to others until the next question. */
  async stop(): Promise<void> {
    const { running } = this;
    this.running = undefined;
    running?.stop();
    await running?.close();
  }

  async close(): Promise<void> {
    await this.stop().finally(() => this.switches.close());
  }

  private async start(): Promise<RunningSubject | undefined> {
    if (this.isBroken) return undefined;
    const { baseline, copy, switches } = this;
    switches.switchTo(LOADING);
    copy.plant(switches.source, switches.text);
    try {
      return await startIn(baseline, copy, { startTimeout: baseline.limits.startMs / 1000 });
    } catch (error) {
      if (!isInvigilError(error)) throw error;
      this.isBroken = true;
      return undefined;
    }
  }
}
