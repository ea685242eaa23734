import { InvigilError } from "../../../errors.ts";
import type { Launch } from "../../process/launch.ts";
import { isMessage, requestLine, WHAT_AN_ANSWER_IS } from "../../protocol.ts";
import { within } from "../../timer.ts";
import { HOW_TO_FLUSH, probeFlushing, STALL_MS } from "./flush-probe.ts";
import type { Worker, WorkerFailure } from "./worker.ts";

const POLL_MS = 250;

/** Stops a run in which every case would time out, as the answers are unflushed or malformed. Probes once. */
export class FlushWatch {
  private readonly launch: Launch;
  private readonly hasAnswered: () => boolean;
  private settled: boolean;

  constructor(launch: Launch, hasAnswered: () => boolean) {
    this.hasAnswered = hasAnswered;
    this.launch = launch;
    // With no timeout, the user is likely to be sitting in a debugger.
    this.settled = launch.timeoutMs === Infinity;
  }

  async during(
    worker: Worker,
    work: Promise<WorkerFailure | undefined>,
    startMs: number,
  ): Promise<WorkerFailure | undefined> {
    const outcome = work.then((failure) => failure?.cause.reason ?? "drained");
    const cancelled = new Promise<void>((resolve) => {
      outcome.then((how) => how === "timeout" || resolve(), resolve);
    });
    while (!this.settled) {
      const how = await within(POLL_MS, outcome);
      const { waiting } = worker;
      if (how === "drained") this.settled = true;
      if (waiting && !this.settled && (how === "timeout" || (how === undefined && waiting.ms >= STALL_MS))) {
        this.settled = true;
        const { launch } = this;
        const line = requestLine(waiting.task.exchange, 0, 1, 1, launch.dialect);
        const diagnosis = await probeFlushing(launch, line, isMessage, startMs + launch.timeoutMs, cancelled);
        if (diagnosis === "held" && worker.waiting?.task === waiting.task) {
          throw new InvigilError("the subject answers only when its input ends", { hint: HOW_TO_FLUSH });
        }
        if (diagnosis === "absent" && worker.malformed !== undefined && !this.hasAnswered()) {
          throw new InvigilError(`the subject prints lines that are not answers: ${worker.malformed}`, {
            hint: WHAT_AN_ANSWER_IS,
          });
        }
      }
      if (how !== undefined) break;
    }
    return work;
  }
}
