// How far cases are kept apart, and what a subject cannot do for them.
import { InvigilError } from "../errors.ts";
import { type Case, caseError, hasRestart } from "../judge/case.ts";
import { capabilitiesOf } from "../subject/connect.ts";
import { namesUsedBy } from "../subject/process/launch.ts";
import type { Given, Task } from "../subject/request.ts";
import type { Subject } from "../subject/subject.ts";
import type { Job } from "./executor.ts";
import { withReferenced } from "./plan.ts";

/** Each holds a port or two, or a folder, while it is in flight. */
const MOST_GIVEN_IN_FLIGHT = 128;

export interface Isolator {
  /** The names in the subject's command and `env` that each process needs a value for. */
  readonly needs: ReadonlySet<keyof Given>;
  /** `concurrency` is how many cases the subject works on at once. */
  termsFor(testCase: Case, concurrency: number): Pick<Task, "mostInFlight" | "timeout" | "ownProcess">;
}

/** Throws if the subject cannot keep the job's cases apart as they ask. */
export function isolatorFor(job: Job): Isolator {
  const { suite, subject, options } = job;
  const { command, env } = subject as Partial<Subject>;
  const { processPerCase, restarts } = capabilitiesOf(subject);
  const isolate = options.isolate ?? suite.isolate;
  const needs = command ? namesUsedBy({ command, env }) : new Set<keyof Given>();
  // A process can have only one case's address or folder in its command.
  const isEachApart = isolate === "process" || needs.size > 0;
  if (isEachApart && !processPerCase && !restarts) {
    throw new InvigilError(`${nameOf(job)} cannot give each case a fresh process, as isolate: process asks`, {
      hint: 'Start the subject with a command, or let the cases share a process with isolate: "serial".',
    });
  }
  for (const testCase of restarts ? [] : job.cases) {
    const found = testCase.disabled === undefined && withReferenced(suite, testCase).find(hasRestart);
    const hint = "Select the other cases, or start the subject with a command.";
    if (found) throw caseError(found, `has a restart, which ${nameOf(job)} cannot do`, hint);
  }
  return {
    needs,
    termsFor(testCase, concurrency) {
      const { timeout, http, folder } = testCase;
      const ownProcess = isEachApart || hasRestart(testCase);
      const most = Math.min(
        isolate !== undefined || ownProcess ? 1 : Infinity,
        // A case's own time must not pass while it queues behind others.
        timeout === undefined ? Infinity : concurrency,
        http || folder ? MOST_GIVEN_IN_FLIGHT : Infinity,
      );
      return { timeout, ownProcess, mostInFlight: most === Infinity ? undefined : most };
    },
  };
}

function nameOf({ subject }: Job): string {
  const { command, transport, url } = subject as Partial<Subject>;
  if (url !== undefined) return "a server that is already running";
  return command ? `the ${transport} transport` : "a subject in this process";
}
