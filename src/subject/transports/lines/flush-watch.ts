import { InvigilError } from "../../../errors.ts";
import type { Launch } from "../../process/launch.ts";
import { isMessage, requestLine, WHAT_AN_ANSWER_IS } from "../../protocol.ts";
import { within } from "../../timer.ts";
import { type Diagnosis, HOW_TO_FLUSH, probeFlushing, STALL_MS } from "./flush-probe.ts";
import type { Worker, WorkerFailure } from "./worker.ts";

const POLL_MS = 250;
/** How soon after the end of its input a process must react, for that to count as the cause. */
const REACTION_MS = 500;

/** The probe is not a case. An adapter either echoes it, or answers that it does not know the kind. */
const PROBE = requestLine([{ kind: "invigil.echo", input: "invigil.probe" }], 0, 1, 1);

/** Stops a run in which every case would time out, as the answers are unflushed or malformed. */
export class FlushWatch {
  private readonly launch: Launch;
  private readonly hasAnswered: () => boolean;
  private mayProbe: boolean;
  /** Whether there is nothing left to learn from a process that has timed out. */
  private settled = false;
  /** Whether one of those has answered as soon as its input ended. */
  private suspected = false;

  constructor(launch: Launch, hasAnswered: () => boolean) {
    this.hasAnswered = hasAnswered;
    this.launch = launch;
    // With no timeout, the user is likely to be sitting in a debugger. A dialect has no request that is not a case.
    this.mayProbe = launch.timeoutMs !== Infinity && !launch.dialect;
  }

  async during(
    worker: Worker,
    work: Promise<WorkerFailure | undefined>,
    startMs: number,
  ): Promise<WorkerFailure | undefined> {
    let diagnosis: Diagnosis = "unknown";
    worker.beforeKill = async () => {
      diagnosis = await this.examine(worker);
    };
    const outcome = work.then((failure) => failure?.cause.reason ?? "drained");
    const cancelled = new Promise<void>((resolve) => {
      outcome.then((how) => how === "timeout" || resolve(), resolve);
    });
    while (this.mayProbe) {
      const how = await within(POLL_MS, outcome);
      const { waiting } = worker;
      if (how === "drained") this.mayProbe = false;
      if (waiting && this.mayProbe && (how === "timeout" || (how === undefined && waiting.ms >= STALL_MS))) {
        this.mayProbe = false;
        const found = await probeFlushing(this.launch, PROBE, isMessage, startMs + this.launch.timeoutMs, cancelled);
        if (found === "flushed" && worker.malformed === undefined) this.settled = true;
        if (worker.waiting?.task === waiting.task) this.stopFor(found, worker);
      }
      if (how !== undefined) break;
    }
    const failure = await work;
    if (failure === undefined) this.settled = true;
    this.stopFor(diagnosis, worker);
    return failure;
  }

  /** Ends the input of a process that has timed out, to see whether that brings out its answers. */
  private async examine(worker: Worker): Promise<Diagnosis> {
    if (this.settled) return "unknown";
    const { suspected } = this;
    // The first may have been a slow case that ended just then. If so, the second answers while its input is still open.
    const early = suspected ? await worker.nextSign(2 * REACTION_MS, false) : undefined;
    const sign = early ? undefined : await worker.nextSign(REACTION_MS, true);
    this.suspected = sign === "answer";
    this.settled ||= !this.suspected;
    if (sign === "answer") return suspected ? "held" : "unknown";
    return sign === "exit" ? "absent" : "unknown";
  }

  private stopFor(diagnosis: Diagnosis, { malformed }: Worker): void {
    if (diagnosis === "held") {
      throw new InvigilError("the subject answers only when its input ends", { hint: HOW_TO_FLUSH });
    }
    if (diagnosis === "absent" && malformed !== undefined && !this.hasAnswered()) {
      throw new InvigilError(`the subject prints lines that are not answers: ${malformed}`, {
        hint: WHAT_AN_ANSWER_IS,
      });
    }
  }
}
