import { InvigilError, isInvigilError } from "../../../errors.ts";
import { type Answer, type Breakdown, breakdown, type Problem, RESTARTED } from "../../answer.ts";
import { noteProblem, UNEXPLAINED } from "../../give-up.ts";
import { unsent } from "../../input-form.ts";
import { type Attempted, converse, oneAtATime } from "../../one-at-a-time.ts";
import { type Launch, launchFor, limitsFor } from "../../process/launch.ts";
import type { Request, Scope, Task } from "../../request.ts";
import type { Connection, Findings } from "../../subject.ts";
import { send } from "./client.ts";
import { httpRequestIn } from "./input.ts";
import { HttpServer, whyUnreachable } from "./server.ts";

/** For a server that someone else has started. */
export async function connectToUrl(launch: Launch, url: string, jobs: number): Promise<Connection> {
  const base = URL.canParse(url) ? new URL(url) : undefined;
  if (base === undefined || !/^https?:$/.test(base.protocol) || base.username + base.password + base.search + base.hash)
    throw new InvigilError("the subject's URL must be http:// or https://, a host, and at most a port and a path");
  const cause = await whyUnreachable(base, Math.min(launch.timeoutMs, launch.startTimeoutMs));
  if (cause !== undefined)
    throw new InvigilError(`cannot connect to ${base.host} (${cause})`, { hint: "Start the server first." });
  const attempt = async (task: Task): Promise<Attempted> => {
    const scope = task.open?.();
    const ask = async (request: Request): Promise<Answer> =>
      send(base, httpRequestIn(request), limitsFor(launch, task), scope);
    return { scope, answers: await converse(task, scope, (request) => ask(request).catch(unsent)) };
  };
  return oneAtATime(jobs, takingTurns(attempt));
}

/** The jobs share one server, so a task that must be alone waits for those before it, and holds up those after it. */
function takingTurns(attempt: (task: Task) => Promise<Attempted>): typeof attempt {
  const unfinished = new Map<Promise<Attempted>, Task>();
  return (task) => {
    const ahead = [...unfinished].filter(([, other]) => task.mostInFlight === 1 || other.mostInFlight === 1);
    const work = Promise.allSettled(ahead.map(([earlier]) => earlier)).then(() => attempt(task));
    unfinished.set(work, task);
    return work.finally(() => unfinished.delete(work));
  };
}

/** Each job keeps a server of its own, until that breaks down or a case needs a fresh one. */
export async function startServers(launch: Launch, jobs: number): Promise<Connection> {
  const findings: Findings = { problems: [], warnings: [] };
  const servers: (HttpServer | undefined)[] = [await HttpServer.start(launchFor(launch))];
  const unexplained = ({ reason, detail }: Breakdown): void =>
    noteProblem(findings, reason as Problem["reason"], UNEXPLAINED[reason] as string, detail);

  const stop = async (job: number): Promise<void> => {
    await servers[job]?.stop();
    servers[job] = undefined;
  };
  /** Stops a server that no case is blamed for, and reports it if it has died. */
  const retire = (job: number): Promise<void> => {
    const end = servers[job]?.end;
    if (end !== undefined) unexplained(breakdown("crash", end));
    return stop(job);
  };
  const ask = async (request: Request, task: Task, job: number, scope: Scope | undefined): Promise<Answer> => {
    const message = request.restart ? undefined : httpRequestIn(request);
    if (request.restart) await stop(job);
    servers[job] ??= await HttpServer.start(launchFor(launch, {}, task.ownProcess ? scope : undefined));
    const server = servers[job];
    return message ? server.explained(await send(server.url, message, limitsFor(launch, task), scope)) : RESTARTED;
  };
  const attempt = async (task: Task, job: number): Promise<Attempted> => {
    if (task.ownProcess) await retire(job);
    const isFresh = !servers[job]?.given;
    const scope = task.open?.();
    const answers = await converse(task, scope, (request) => ask(request, task, job, scope).catch(unasked));
    const last = answers.at(-1) as Answer;
    const server = servers[job];
    if (server) server.given++;
    if (last.type !== "breakdown") {
      if (task.ownProcess) await retire(job);
      return { scope, answers };
    }
    await stop(job);
    if (isFresh) return { scope, answers };
    // An earlier case may have doomed the server, so this one is blamed only if it fails on a fresh one.
    scope?.close();
    const again = await attempt(task, job);
    if (again.answers.at(-1)?.type !== "breakdown") unexplained(last);
    return again;
  };

  const close = async (): Promise<Findings> => {
    await Promise.all(servers.map((_, job) => retire(job)));
    return findings;
  };
  return { ...oneAtATime(jobs, attempt, findings), close };
}

/** A further server that won't start costs the case that needed it. */
const unasked = (error: unknown): Answer =>
  isInvigilError(error) ? breakdown("crash", `A further process would not start: ${error.message}`) : unsent(error);
