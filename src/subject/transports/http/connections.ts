import { InvigilError, isInvigilError } from "../../../errors.ts";
import { type Answer, type Breakdown, breakdown, type Problem } from "../../answer.ts";
import { noteProblem, UNEXPLAINED } from "../../give-up.ts";
import { unsent } from "../../input-form.ts";
import { type Attempted, converse, oneAtATime } from "../../one-at-a-time.ts";
import type { Launch } from "../../process/launch.ts";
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
  return oneAtATime(jobs, async (task) => {
    const scope = task.open?.();
    const ask = async (request: Request): Promise<Answer> => send(base, httpRequestIn(request), launch, scope);
    return { scope, answers: await converse(task, scope, (request) => ask(request).catch(unsent)) };
  });
}

/** Each job keeps a server of its own, until that breaks down. */
export async function startServers(launch: Launch, jobs: number): Promise<Connection> {
  const findings: Findings = { problems: [], warnings: [] };
  const servers: (HttpServer | undefined)[] = [await HttpServer.start(launch)];
  const unexplained = ({ reason, detail }: Breakdown): void =>
    noteProblem(findings, reason as Problem["reason"], UNEXPLAINED[reason] as string, detail);

  const stop = async (job: number): Promise<void> => {
    await servers[job]?.stop();
    servers[job] = undefined;
  };
  const ask = async (request: Request, job: number, scope: Scope | undefined): Promise<Answer> => {
    const message = httpRequestIn(request);
    servers[job] ??= await HttpServer.start(launch);
    const server = servers[job];
    return server.explained(await send(server.url, message, launch, scope));
  };
  const attempt = async (task: Task, job: number): Promise<Attempted> => {
    const isFresh = !servers[job]?.given;
    const scope = task.open?.();
    const answers = await converse(task, scope, (request) => ask(request, job, scope).catch(unasked));
    const last = answers.at(-1) as Answer;
    const server = servers[job];
    if (server) server.given++;
    if (last.type !== "breakdown") return { scope, answers };
    await stop(job);
    if (isFresh) return { scope, answers };
    // An earlier case may have doomed the server, so this one is blamed only if it fails on a fresh one.
    scope?.close();
    const again = await attempt(task, job);
    if (again.answers.at(-1)?.type !== "breakdown") unexplained(last);
    return again;
  };

  const close = async (): Promise<Findings> => {
    for (const server of servers) if (server?.end !== undefined) unexplained(breakdown("crash", server.end));
    await Promise.all(servers.map((_, job) => stop(job)));
    return findings;
  };
  return { ...oneAtATime(jobs, attempt, findings), close };
}

/** A further server that won't start costs the case that needed it. */
const unasked = (error: unknown): Answer =>
  isInvigilError(error) ? breakdown("crash", `A further process would not start: ${error.message}`) : unsent(error);
