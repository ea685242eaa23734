import { type Breakdown, breakdown, type Problem } from "./answer.ts";
import type { Backlog } from "./backlog.ts";
import type { Task } from "./request.ts";
import type { Findings } from "./subject.ts";

/** The budget for probing. A crash costs 1, and a hang more, since it takes a whole timeout. */
const BUDGET = 20;
const COST_OF_TIMEOUT = 2;

/**
 * For a subject that has not answered yet: tries cases alone until one is answered (true) or the budget ends (false).
 * The cases are spread over the backlog by halving, since those that break a subject tend to be adjacent.
 */
export async function probeUntilAnswered(
  backlog: Backlog,
  tryAlone: (task: Task) => Promise<Breakdown | undefined>,
  hasAnswered: () => boolean,
): Promise<boolean> {
  for (let [tried, spent] = [0, 0]; spent < BUDGET && !hasAnswered(); tried++) {
    const task = backlog.takeAt(tried < 2 ? tried : halving(tried - 1));
    if (task === undefined) return true;
    spent += (await tryAlone(task))?.reason === "timeout" ? COST_OF_TIMEOUT : 1;
  }
  return hasAnswered() || backlog.isEmpty;
}

/** 1/2, 1/4, 3/4, 1/8, … for 1, 2, 3, 4, … */
function halving(step: number): number {
  const level = 2 ** Math.floor(Math.log2(step));
  return (step - level + 0.5) / level;
}

export const NEVER_ANSWERED =
  "The subject answered none of the cases tried, from all over the suite, so the rest were not run.";

export function giveUp(backlog: Backlog, findings: Findings, message: string, detail?: string): void {
  findings.problems.push({ reason: "not-run", message, detail });
  const answers = [breakdown("not-run", message)];
  for (let task = backlog.take(); task; task = backlog.take()) task.settle(answers);
}

/** By the reason of a breakdown for which no case can be blamed. */
const UNBLAMED_BREAKDOWNS: Readonly<Record<string, string>> = {
  crash: "The subject crashed, and no case does that to it alone.",
  timeout: "The subject stopped answering, and no case does that to it alone.",
  protocol: "The subject wrote a message that answers no request, and no case does that to it alone.",
};

export const noteUnblamed = (findings: Findings, { reason, detail }: Breakdown): void =>
  noteProblem(findings, reason as Problem["reason"], UNBLAMED_BREAKDOWNS[reason] as string, detail);

/** Each message is noted once. */
export function noteProblem({ problems }: Findings, reason: Problem["reason"], message: string, detail: string): void {
  if (!problems.some((problem) => problem.message === message)) problems.push({ reason, message, detail });
}
