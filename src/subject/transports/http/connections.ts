import { setTimeout } from "node:timers/promises";
import { InvigilError, isInvigilError } from "../../../errors.ts";
import { type Answer, type Breakdown, breakdown, RESTARTED } from "../../answer.ts";
import { noteProblem, noteUnblamed } from "../../give-up.ts";
import { unsent } from "../../input-form.ts";
import { type Attempted, converse, oneAtATime } from "../../one-at-a-time.ts";
import { type Launch, launchFor, limitsFor } from "../../process/launch.ts";
import type { Request, Scope, Task } from "../../request.ts";
import type { Connection, Findings } from "../../subject.ts";
import { QUIET_MS, within } from "../../timer.ts";
import { type Sent, send } from "./client.ts";
import { CrashWatch, type Replay, type Stopped } from "./crash-watch.ts";
import { httpRequestIn } from "./input.ts";
import { whyUnreachable } from "./port.ts";
import { HttpServer } from "./server.ts";

type HttpConversation = Attempted & { readonly final: Promise<readonly Answer[]> };

/** Asks a task's requests. In the end its answers stop at the first response that was followed by more bytes. */
async function converseOverHttp(
  task: Task,
  scope: Scope | undefined,
  ask: (request: Request) => Promise<Sent>,
): Promise<HttpConversation> {
  const late: Promise<Breakdown | undefined>[] = [];
  const answers = await converse(task, scope, async (request) => {
    const sent = await ask(request).catch((error): Sent => ({ answer: unasked(error) }));
    late.push(Promise.resolve(sent.late));
    return sent.answer;
  });
  scope?.quiet();
  const final = Promise.all(late).then((causes) => {
    const turn = causes.findIndex((cause) => cause !== undefined);
    return turn < 0 ? answers : [...answers.slice(0, turn), causes[turn] as Breakdown];
  });
  return { scope, answers, final };
}

/** For a server that someone else has started. */
export async function connectToUrl(launch: Launch, url: string, jobs: number): Promise<Connection> {
  const base = URL.canParse(url) ? new URL(url) : undefined;
  if (base === undefined || !/^https?:$/.test(base.protocol) || base.username + base.password + base.search + base.hash)
    throw new InvigilError("the subject's URL must be http:// or https://, a host, and at most a port and a path");
  const reach = (): Promise<string | undefined> =>
    whyUnreachable(base, Math.min(launch.timeoutMs, launch.startTimeoutMs));
  const cause = await reach();
  if (cause !== undefined)
    throw new InvigilError(`cannot connect to ${base.host} (${cause})`, { hint: "Start the server first." });
  const attempt = async (task: Task): Promise<Attempted> => {
    const scope = task.open?.();
    const limits = limitsFor(launch, task);
    return converseOverHttp(task, scope, async (request) => send(base, httpRequestIn(request), limits, scope));
  };
  const close = async (): Promise<Findings> => {
    const findings: Findings = await connection.close();
    if (launch.signal?.aborted) return findings;
    await setTimeout(QUIET_MS);
    const detail = await reach();
    if (detail !== undefined) noteProblem(findings, "crash", "The server stopped accepting connections.", detail);
    return findings;
  };
  const connection = oneAtATime(jobs, takingTurns(attempt));
  return { ...connection, close };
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

/** Where a job keeps its server. */
interface Slot {
  watch?: CrashWatch | undefined;
}

/** Each job keeps a server of its own, until that breaks down or a case needs a fresh one. */
export async function startServers(launch: Launch, jobs: number): Promise<Connection> {
  const findings: Findings = { problems: [], warnings: [] };
  const start = async (scope?: Scope): Promise<CrashWatch> =>
    new CrashWatch(await HttpServer.start(launchFor(launch, {}, scope)), replay);

  const converseIn = (slot: Slot, task: Task): Promise<HttpConversation> => {
    const scope = task.open?.();
    return converseOverHttp(task, scope, async (request) => {
      const message = request.restart ? undefined : httpRequestIn(request);
      if (request.restart) await stop(slot);
      slot.watch ??= await start(task.ownProcess ? scope : undefined);
      const { server } = slot.watch;
      if (message === undefined) return { answer: RESTARTED };
      const { answer, late } = await send(server.url, message, limitsFor(launch, task), scope);
      return { answer: await server.explained(answer), late };
    });
  };
  const replay: Replay = async (tasks) => {
    // An abort has killed the server, and no case is to blame.
    if (launch.signal?.aborted) return undefined;
    const slot: Slot = {};
    const scopes: (Scope | undefined)[] = [];
    try {
      for (const task of tasks) if (!slot.watch?.server.end) scopes.push((await converseIn(slot, task)).scope);
      const ms = Math.max(QUIET_MS, ...scopes.map((scope) => scope?.quietMs ?? 0));
      if (slot.watch) await within(ms, slot.watch.server.ended);
      return slot.watch?.server.end;
    } finally {
      await stop(slot);
      for (const scope of scopes) scope?.close();
    }
  };
  const slots: Slot[] = Array.from({ length: jobs }, () => ({}));
  slots[0] = { watch: await start() };

  /** Stops a server, and reports it if it has died and no case is to blame. */
  const retire = async (slot: Slot): Promise<void> => {
    const { end, isExplained } = (await stop(slot)) ?? {};
    if (end !== undefined && !isExplained && !launch.signal?.aborted) noteUnblamed(findings, breakdown("crash", end));
  };
  const repeated = new WeakSet<Task>();
  /** The second time, a task gets a server that no other can end. */
  const repeat = (task: Task): { again: Task } => {
    const again = repeated.has(task) ? { ...task, ownProcess: true } : task;
    repeated.add(task);
    return { again };
  };
  const attempt = async (task: Task, job: number): Promise<Attempted> => {
    const slot = slots[job] as Slot;
    if (task.ownProcess || slot.watch?.server.end) await retire(slot);
    const isFresh = !slot.watch?.given;
    const { scope, answers, final } = await converseIn(slot, task);
    const last = answers.at(-1) as Answer;
    const { watch } = slot;
    if (watch) watch.given++;
    if (last.type !== "breakdown") {
      const ending = Promise.all([final, watch?.watch(task, scope?.quietMs)]);
      const counted = ([all, crash]: Awaited<typeof ending>): readonly Answer[] =>
        typeof crash === "object" && all === answers ? answers.with(-1, crash) : all;
      if (task.ownProcess) return { scope, answers: counted((await Promise.all([ending, retire(slot)]))[0]) };
      // A server that has died cannot send the late request that would have failed the case.
      const isCutShort = ([all, crash]: Awaited<typeof ending>): boolean =>
        crash === "innocent" && all === answers && Boolean(scope?.quietMs) && !launch.signal?.aborted;
      return { scope, answers, final: ending.then((end) => (isCutShort(end) ? repeat(task) : counted(end))) };
    }
    const { isExplained } = (await stop(slot)) ?? {};
    if (isFresh) return { scope, answers: await final };
    // An earlier case may have doomed the server, so this one is blamed only if it fails on a fresh one.
    scope?.close();
    const again = await attempt(task, job);
    if (again.answers.at(-1)?.type !== "breakdown" && !isExplained && !launch.signal?.aborted)
      noteUnblamed(findings, last);
    return again;
  };

  const close = async (): Promise<Findings> => {
    await Promise.all(slots.map(retire));
    return findings;
  };
  return { ...oneAtATime(jobs, attempt, findings), close };
}

async function stop(slot: Slot): Promise<Stopped | undefined> {
  const { watch } = slot;
  slot.watch = undefined;
  return watch?.stop();
}

/** A further server that won't start costs the case that needed it. */
const unasked = (error: unknown): Answer =>
  isInvigilError(error) ? breakdown("crash", `A further process would not start: ${error.message}`) : unsent(error);
