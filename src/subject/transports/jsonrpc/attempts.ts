import { type Answer, RESTARTED } from "../../answer.ts";
import { unsent } from "../../input-form.ts";
import { type Attempted, converse, oneAtATime, showsLife } from "../../one-at-a-time.ts";
import { type Launch, launchFor } from "../../process/launch.ts";
import { envFor } from "../../process/run-to-exit.ts";
import type { Request, Task } from "../../request.ts";
import type { Connection } from "../../subject.ts";
import type { Framing } from "./framing.ts";
import { Inbox } from "./inbox.ts";
import { stepIn } from "./input.ts";
import { RpcServer } from "./server.ts";

/** Processes for each job that have answered, and are only being watched. */
const MOST_WATCHED = 4;

/** A connection that gives each attempt at a case a server of its own. */
export function connectServers(launch: Launch, jobs: number, framing: Framing): Connection {
  let watched = 0;
  return oneAtATime(jobs, async (task) => {
    const { scope, answers, final } = await attempt(task, launch, framing);
    // With one job, no two processes ever run at once: they may need the same lock or port.
    if (jobs === 1 || watched >= MOST_WATCHED * jobs || !answers.some(showsLife))
      return { scope, answers: await final };
    watched++;
    return { scope, answers, final: final.finally(() => watched--) };
  });
}

async function attempt(
  task: Task,
  launch: Launch,
  framing: Framing,
): Promise<Attempted & { readonly final: Promise<Answer[]> }> {
  const scope = task.open?.();
  let server: RpcServer | undefined;
  const own = launchFor(launch, task, scope);
  const inputAt = scope?.inputAhead ?? ((turn: number) => task.exchange[turn]?.input);
  let asked = 0;
  const ask = async (request: Request): Promise<Answer> => {
    const turn = asked++;
    if (request.restart) {
      const broken = await server?.kill();
      server = undefined;
      return broken ?? RESTARTED;
    }
    const step = stepIn(request);
    server ??= new RpcServer({ ...own, env: envFor(own, request) }, framing, new Inbox(task.exchange, turn), scope);
    return server.ask(step, turn, inputAt);
  };
  const answers = await converse(task, scope, (request) => ask(request).catch(unsent)).catch(async (error) => {
    await server?.kill();
    throw error;
  });
  const end = async (): Promise<Answer[]> => {
    const late = answers.at(-1)?.type === "breakdown" ? void (await server?.kill()) : await server?.finish();
    return late ? answers.with(-1, late) : answers;
  };
  return { scope, answers, final: end() };
}
