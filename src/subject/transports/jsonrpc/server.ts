import { isNumber, isObject, type Json, type JsonObject, printJson } from "../../../json/index.ts";
import { grouped } from "../../../text/visible.ts";
import { type Answer, type Breakdown, breakdown } from "../../answer.ts";
import { InputMistake } from "../../input-form.ts";
import { Child, printExit } from "../../process/child.ts";
import type { Launch } from "../../process/launch.ts";
import { excerpt, wireText } from "../../protocol.ts";
import type { Scope } from "../../request.ts";
import { deferred, QUIET_MS, restarting, within } from "../../timer.ts";
import { EXIT_MS } from "../lines/worker.ts";
import type { FrameReader, Framing } from "./framing.ts";
import type { Inbox } from "./inbox.ts";
import type { Receive, RpcCall } from "./input.ts";
import { answerInResponse, readMessage } from "./messages.ts";

/** Of a server's own requests. Their answers pile up here if it does not read them. */
const MOST_REQUESTS = 10_000;

/** One process that speaks JSON-RPC 2.0 on its stdio. */
export class RpcServer {
  private readonly launch: Launch;
  private readonly framing: Framing;
  private readonly inbox: Inbox;
  private readonly scope: Scope | undefined;
  private readonly reader: FrameReader;
  private readonly child: Child;
  /** Settles when the process has ended, with why it cannot answer. */
  private readonly stopped: Promise<Breakdown>;
  private cause: Breakdown | undefined;
  private awaited: { readonly id: number; resolve(answer: Answer): void } | undefined;
  /** The requests and notifications since the last response. */
  private unconfirmed: JsonObject[] = [];
  /** The last turn that was asked, and how to find the reply of that turn or a later one. */
  private asked: { readonly turn: number; replyAt(turn: number): Json | undefined } | undefined;
  private endsWithNotification = false;
  /** Until then it may still be starting, and gets longer to exit. */
  private hasAnswered = false;
  /** Whether its output ended in what may be the start of a message. */
  private isCutShort = false;
  private lastId = 0;
  private ownRequests = 0;

  constructor(launch: Launch, framing: Framing, inbox: Inbox, scope: Scope | undefined) {
    this.launch = launch;
    this.framing = framing;
    this.inbox = inbox;
    this.scope = scope;
    this.reader = framing.read(launch, {
      message: (text, wellFormed) => this.onMessage(text, wellFormed),
      garbled: (detail) => this.breakDown("protocol", detail),
    });
    this.child = new Child(launch, (chunk) => this.reader.push(chunk));
    this.stopped = this.child.ended.then((exit) => {
      const earlier = this.cause;
      this.isCutShort = this.reader.end();
      // Half a message from a process that was dying is a crash, not a fault of protocol.
      const cause = exit.status === 0 ? this.cause : earlier;
      const { reason, detail } = cause ?? breakdown("crash", `The subject ${printExit(exit)}.`);
      return breakdown(reason, this.child.withStderr(detail));
    });
  }

  /** `inputAt` gives the input of a later turn, if that is known by now. */
  ask(step: RpcCall | Receive, turn: number, inputAt: (turn: number) => Json | undefined): Promise<Answer> {
    const replyIn = (input: Json | undefined): Json | undefined => (isObject(input) ? input.reply : undefined);
    const own = step.type === "receive" ? step.reply : undefined;
    this.asked = { turn, replyAt: (at) => (at === turn ? own : replyIn(inputAt(at))) };
    this.endsWithNotification = step.type === "notify";
    return step.type === "receive" ? this.receive(step, turn) : this.call(step);
  }

  private async call({ type, method, params }: RpcCall): Promise<Answer> {
    const id = type === "notify" ? undefined : ++this.lastId;
    const message = { ...(id && { id }), method, ...(params !== undefined && { params }) };
    this.unconfirmed.push(message);
    this.send(message);
    if (id === undefined) return { type: "value", value: null };
    const { promise: response, resolve } = deferred<Answer>();
    this.awaited = { id, resolve };
    return this.waitFor("response", response);
  }

  private async receive({ method }: Receive, turn: number): Promise<Answer> {
    const arrival = this.inbox.answerFor(turn, method);
    if (arrival === undefined)
      throw new InputMistake('must name the method to "receive" outright, not by a saved value');
    return this.waitFor(method, arrival);
  }

  private async waitFor(what: string, coming: Promise<Answer>): Promise<Answer> {
    this.sendReplies();
    const { timeoutMs, timeoutAdvice } = this.launch;
    const clock = this.scope && restarting(this.scope.hasProgressed);
    const answer = await within(timeoutMs, Promise.race([coming, this.stopped]), clock);
    if (answer) {
      this.hasAnswered = true;
      return answer;
    }
    const seen = [...this.inbox.describe(), this.reader.describeUnfinished?.() ?? []].flat();
    this.breakDown("timeout", [`No ${what} came within ${timeoutMs / 1000} s. ${timeoutAdvice}`, ...seen].join("\n"));
    return this.stopped;
  }

  /**
   * Watches the process for the quiet time, and ends it. Gives the breakdown that came after its last response, if any. After a
   * notification it also gets to the end of its input, since nothing else would show that it has crashed, or never ran.
   */
  async finish(): Promise<Breakdown | undefined> {
    const { scope, endsWithNotification } = this;
    // What a notification sets off may come at any time before the exit.
    if (!endsWithNotification) scope?.quiet();
    let exit = await within(Math.max(QUIET_MS, scope?.quietMs ?? 0), this.child.ended);
    const endsInput = endsWithNotification && exit === undefined;
    if (endsInput) {
      this.child.endInput();
      exit = await within(this.hasAnswered ? EXIT_MS : this.launch.timeoutMs, this.child.ended);
    }
    const broken = await this.kill();
    if (exit === undefined || exit.status === 0) return broken;
    const { reason, detail } = await this.stopped;
    return breakdown(
      reason,
      endsInput ? `The case ends with a notification, so the subject's input was ended.\n${detail}` : detail,
    );
  }

  /** Gives the breakdown if the process had broken the protocol by then. */
  async kill(): Promise<Breakdown | undefined> {
    const { failure } = await this.child.killAndWait();
    if (failure) throw failure;
    const stopped = await this.stopped;
    if (stopped.reason === "protocol") return stopped;
    // The kill may have cut a message short.
    return this.isCutShort ? undefined : this.cause;
  }

  private send(message: JsonObject): void {
    this.child.write(this.framing.frame(wireText({ jsonrpc: "2.0", ...message })));
  }

  private sendReplies(): void {
    if (this.asked)
      for (const response of this.inbox.takeResponses(this.asked.turn, this.asked.replyAt)) this.send(response);
  }

  private breakDown(reason: Breakdown["reason"], detail: string): void {
    this.cause ??= breakdown(reason, detail);
    this.child.kill();
  }

  private onMessage(text: string, wellFormed: boolean): void {
    if (this.cause) return;
    const read = readMessage(text, wellFormed, this.launch.maxDepth);
    if (read.type === "garbled") this.breakDown("protocol", read.detail);
    else if (read.type === "response") this.onResponse(read.message, text);
    else if (read.message.id === undefined) this.inbox.add(read.method, read.message);
    else this.onRequest(read.method, read.message);
  }

  private onRequest(method: string, message: JsonObject): void {
    const { id = null } = message;
    const ours = this.unconfirmed.at(-1);
    // A program that copies its input would copy the error too, and seem to have refused.
    if (ours?.id === id && ours.method === method) this.breakDown("protocol", "The subject sent the request back.");
    else if (++this.ownRequests > MOST_REQUESTS)
      this.breakDown("protocol", `The subject made more than ${grouped(MOST_REQUESTS)} requests of its own.`);
    else if (this.inbox.add(method, message)) this.sendReplies();
    else if (method === "ping") this.send({ id, result: {} });
    else this.send({ id, error: { code: -32601, message: "Method not found" } });
  }

  private onResponse(message: JsonObject, text: string): void {
    const { awaited } = this;
    const { id, error } = message;
    // An error about a request that could not be read has a null id. After a notification, it may be about that.
    const isOurs =
      id === null ? error !== undefined && this.unconfirmed.length === 1 : isNumber(id) && +id === awaited?.id;
    if (awaited === undefined || !isOurs) {
      const which = id === undefined ? "no id" : `the id ${excerpt(printJson(id))}`;
      this.breakDown("protocol", `A response has ${which}, which is that of no open request: ${excerpt(text)}`);
      return;
    }
    [this.awaited, this.unconfirmed] = [undefined, []];
    awaited.resolve(answerInResponse(message));
  }
}
