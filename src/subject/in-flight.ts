import { messageOf } from "../errors.ts";
import { type JsonObject, printJson } from "../json/index.ts";
import { parseAnswer, TooLargeError } from "../memory/room.ts";
import { type Answer, endsConversation } from "./answer.ts";
import type { Launch } from "./process/launch.ts";
import { answerIn, excerpt, idOf, requestLine } from "./protocol.ts";
import { isOpening, type Request, type Scope, type Task } from "./request.ts";
import { subjectTime } from "./timer.ts";

/** A task that has been sent, with the answers to its turns so far. */
export interface SentTask {
  readonly task: Task;
  /** The id of its opening. */
  readonly opening: number;
  readonly answers: Answer[];
  readonly scope?: Scope | undefined;
  /** The one that awaits its answer. */
  request?: Request | undefined;
  /** On the subjects' clock, when that was sent, or when the attempt last showed progress. */
  activeAt?: number;
}

/** A task that goes on in another process, after a restart. */
export interface ResumedTask extends Task {
  readonly earlier?: readonly Answer[];
}

export const settleAttempt = ({ task, scope, answers }: SentTask): void => (scope ?? task).settle(answers);

export type Receipt =
  | { readonly type: "settled"; readonly attempt: SentTask }
  | { readonly type: "continued" }
  | { readonly type: "repeated"; readonly detail: string }
  /** The line cannot be matched to a request. */
  | { readonly type: "garbled"; readonly detail: string };

/** The requests that one process has been sent and has not answered. */
export class InFlight {
  private readonly launch: Pick<Launch, "dialect" | "maxDepth">;
  /** By id, from the first. A Map that is used as a queue keeps its old entries alive until a full collection. */
  private readonly attempts: (SentTask | undefined)[] = [];
  /** The unanswered attempts that have a scope or a timeout of their own. */
  private readonly watched = new Set<SentTask>();
  /** Those that have their answers, and whose quiet time has not passed. */
  private readonly observed = new Map<SentTask, Promise<unknown>>();
  size = 0;
  private readonly firstId: number;
  private outbox = "";

  constructor(launch: Pick<Launch, "dialect" | "maxDepth">, firstId: number) {
    this.launch = launch;
    this.firstId = firstId;
  }

  /** Oldest first. */
  unanswered(): SentTask[] {
    return this.attempts.filter((attempt) => attempt !== undefined);
  }

  add(task: ResumedTask): void {
    const scope = task.open?.();
    const answers = task.earlier ? [...task.earlier] : [];
    const attempt: SentTask = {
      task,
      opening: this.firstId + this.attempts.length,
      answers,
      scope,
      request: undefined,
    };
    if (scope || task.timeout !== undefined) this.watched.add(attempt);
    this.send(attempt);
  }

  /** Whether any attempt has done something, since the last call, that restarts the timeout. */
  hasProgressed(): boolean {
    const active = [...this.watched].filter(({ scope }) => scope?.hasProgressed());
    for (const attempt of active) attempt.activeAt = subjectTime();
    return active.length > 0;
  }

  /** The unanswered attempts whose tasks have a timeout of their own. */
  timed(): SentTask[] {
    return [...this.watched].filter(({ task }) => task.timeout !== undefined);
  }

  /** Resolves when no answered attempt is observed any longer, and so the process may end. */
  quiet(): Promise<unknown> {
    return Promise.all(this.observed.values());
  }

  /** Frees what the unanswered attempts were given. Gives the answered ones that the process did not outlive. */
  abandon(): SentTask[] {
    for (const { scope } of this.watched) scope?.close();
    return [...this.observed.keys()];
  }

  /** The lines to write since the last call. */
  takeOutbox(): string {
    const text = this.outbox;
    this.outbox = "";
    return text;
  }

  receive(line: string, wellFormed: boolean): Receipt {
    const garbled = (cause: string): Receipt => ({ type: "garbled", detail: `${cause}: ${excerpt(line)}` });
    if (!wellFormed) return garbled("The answer is not valid UTF-8");
    let message: JsonObject;
    try {
      message = parseAnswer(line, this.launch.maxDepth + 1) as JsonObject;
    } catch (error) {
      const cause = messageOf(error);
      if (error instanceof TooLargeError) return garbled(`The answer ${cause}`);
      if (!cause.startsWith("nested")) return garbled(`The answer is not JSON (${cause})`);
      return garbled(`The answer nests past the limit of ${this.launch.maxDepth} levels, which --max-depth raises`);
    }
    const id = idOf(message, this.launch.dialect) ?? Number.NaN;
    const attempt = this.attempts[id - this.firstId];
    if (attempt === undefined) {
      if (Number.isInteger(id) && id >= this.firstId && id < this.firstId + this.attempts.length)
        return { type: "repeated", detail: excerpt(line) };
      if (typeof message.id === "string" && !this.launch.dialect)
        return garbled("The answer's id is a string, not a number");
      return garbled(`The answer's id, ${excerpt(printJson(message.id ?? null))}, was never asked`);
    }
    this.attempts[id - this.firstId] = undefined;
    this.size--;
    const { task, answers, scope } = attempt;
    const wasOpening = isOpening(task.exchange, answers.length);
    const answer = answerIn(message, attempt.request as Request, this.launch.dialect);
    answers.push(answer);
    if (answers.length < task.exchange.length && !endsConversation(answer, wasOpening) && this.send(attempt))
      return { type: "continued" };
    if (this.watched.delete(attempt) && scope && !attempt.request?.restart) {
      const passed = scope.quiet().then(() => this.observed.delete(attempt));
      if (scope.quietMs > 0) this.observed.set(attempt, passed);
    }
    return { type: "settled", attempt };
  }

  /** False if the attempt has no further request for this process. */
  private send(attempt: SentTask): boolean {
    const { task, scope, answers, opening } = attempt;
    attempt.request = scope ? scope.requestAfter(answers) : task.exchange[answers.length];
    if (attempt.request === undefined || attempt.request.restart) return false;
    const id = this.firstId + this.attempts.push(attempt) - 1;
    this.size++;
    if (task.timeout !== undefined) attempt.activeAt = subjectTime();
    this.outbox += requestLine(task.exchange, answers.length, id, opening, this.launch.dialect, attempt.request);
    return true;
  }
}
