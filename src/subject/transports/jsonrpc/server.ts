import { isNumber, type JsonObject, printJson } from "../../../json/index.ts";
import { LineSplitter } from "../../../text/lines.ts";
import { grouped } from "../../../text/visible.ts";
import { type Answer, type Breakdown, breakdown } from "../../answer.ts";
import { Child, printExit } from "../../process/child.ts";
import { type Launch, pastLineLimit } from "../../process/launch.ts";
import { excerpt, wireText } from "../../protocol.ts";
import type { Scope } from "../../request.ts";
import { deferred, QUIET_MS, restarting, within } from "../../timer.ts";
import { EXIT_MS } from "../lines/worker.ts";
import { answerInResponse, type Call, readLine } from "./messages.ts";

/** Of a server's own requests. Their answers pile up here if it does not read them. */
const MOST_REQUESTS = 10_000;

/** One process that speaks JSON-RPC 2.0 on its stdio. */
export class RpcServer {
  private readonly launch: Launch;
  private readonly child: Child;
  /** Settles when the process has ended, with why it cannot answer. */
  private readonly stopped: Promise<Breakdown>;
  private cause: Breakdown | undefined;
  private awaited: { readonly id: number; resolve(answer: Answer): void } | undefined;
  /** The requests and notifications since the last response. */
  private unconfirmed: JsonObject[] = [];
  /** Until then it may still be starting, and gets longer to exit. */
  private hasResponded = false;
  private lastLine = "";
  private lastId = 0;
  private ownRequests = 0;

  constructor(launch: Launch) {
    this.launch = launch;
    const lines = new LineSplitter(launch.maxLine, {
      line: (text, wellFormed) => this.onLine(text, wellFormed),
      overflow: () => this.breakDown("protocol", pastLineLimit(launch)),
    });
    this.child = new Child(launch, (chunk) => lines.push(chunk));
    this.stopped = this.child.ended.then((exit) => {
      const earlier = this.cause;
      lines.end();
      // Half a line from a process that was dying is a crash, not a fault of protocol.
      const cause = exit.status === 0 ? this.cause : earlier;
      const { reason, detail } = cause ?? breakdown("crash", `The subject ${printExit(exit)}.`);
      return breakdown(reason, this.child.withStderr(detail));
    });
  }

  async call({ method, params, isNotification }: Call, scope: Scope | undefined): Promise<Answer> {
    const id = isNotification ? undefined : ++this.lastId;
    const message = { jsonrpc: "2.0", ...(id && { id }), method, ...(params !== undefined && { params }) };
    this.unconfirmed.push(message);
    this.send(message);
    if (id === undefined) return { type: "value", value: null };
    const { promise: response, resolve } = deferred<Answer>();
    this.awaited = { id, resolve };
    const { timeoutMs } = this.launch;
    const clock = scope && restarting(scope.hasProgressed);
    const answer = await within(timeoutMs, Promise.race([response, this.stopped]), clock);
    if (answer) return answer;
    this.breakDown("timeout", `No response came within ${timeoutMs / 1000} s. ${this.launch.timeoutAdvice}`);
    return this.stopped;
  }

  /**
   * Watches the process for the quiet time, and ends it. Gives the breakdown that came after its last response, if any. After a
   * notification it also gets to the end of its input, since nothing else would show that it has crashed, or never ran.
   */
  async finish(scope: Scope | undefined): Promise<Breakdown | undefined> {
    const isConfirmed = this.unconfirmed.length === 0;
    // What a notification sets off may come at any time before the exit.
    if (isConfirmed) scope?.quiet();
    let exit = await within(Math.max(QUIET_MS, scope?.quietMs ?? 0), this.child.ended);
    if (!isConfirmed) {
      this.child.endInput();
      exit = await within(this.hasResponded ? EXIT_MS : this.launch.timeoutMs, this.child.ended);
    }
    const broken = await this.kill();
    return exit && exit.status !== 0 ? this.stopped : broken;
  }

  /** Gives the breakdown if the process had broken the protocol by then. */
  async kill(): Promise<Breakdown | undefined> {
    const { failure } = await this.child.killAndWait();
    if (failure) throw failure;
    const stopped = await this.stopped;
    if (stopped.reason === "protocol") return stopped;
    // The kill may have cut a message short, but then its line starts like one.
    return this.lastLine.trimStart().startsWith("{") ? undefined : this.cause;
  }

  private send(message: JsonObject): void {
    this.child.write(`${wireText(message)}\n`);
  }

  private breakDown(reason: Breakdown["reason"], detail: string): void {
    this.cause ??= breakdown(reason, detail);
    this.child.kill();
  }

  private onLine(text: string, wellFormed: boolean): void {
    if (this.cause || text === "") return;
    this.lastLine = text;
    const line = readLine(text, wellFormed, this.launch.maxDepth);
    if (line.type === "garbled") this.breakDown("protocol", line.detail);
    else if (line.type === "request") this.onRequest(line.message);
    else if (line.type === "response") this.onResponse(line.message, text);
  }

  private onRequest({ id = null, method }: JsonObject): void {
    const ours = this.unconfirmed.at(-1);
    // A program that copies its input would copy the error too, and seem to have refused.
    if (ours?.id === id && ours.method === method) this.breakDown("protocol", "The subject sent the request back.");
    else if (++this.ownRequests > MOST_REQUESTS)
      this.breakDown("protocol", `The subject made more than ${grouped(MOST_REQUESTS)} requests of its own.`);
    else if (method === "ping") this.send({ jsonrpc: "2.0", id, result: {} });
    else this.send({ jsonrpc: "2.0", id, error: { code: -32601, message: "Method not found" } });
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
    [this.awaited, this.unconfirmed, this.hasResponded] = [undefined, [], true];
    awaited.resolve(answerInResponse(message));
  }
}
