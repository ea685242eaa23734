import { EventEmitter, once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { createServer as createListener, type Server, type Socket } from "node:net";
import { setImmediate } from "node:timers/promises";
import { messageOf } from "../errors.ts";
import { grouped } from "../text/visible.ts";
import {
  type Certificate,
  type EncodedReply,
  type EncodedScript,
  MOST_UPLOAD_MIB,
  PATIENCE_MS,
  type RawRequest,
  type ServerLog,
  TOO_MUCH,
} from "./messages.ts";
import { methodOf, readAnyMethod } from "./methods.ts";
import { listenOnFreshPort } from "./ports.ts";
import { sendReply } from "./send.ts";
import { acceptingTls } from "./tls.ts";

const MOST_EXTRA_REQUESTS = 1000;
const MOST_HEAD_KIB = 64;
const MOST_CONNECTIONS = 256;
const BLOCKED = "No reply could be chosen, since the subject blocks the runner's own process.";

/** The server of one attempt at a case: plays its script, and records its requests. */
export class ScriptedServer {
  script: EncodedScript | undefined;
  private readonly listeners: Server[] = [];
  private readonly sockets = new Set<Socket>();
  private readonly requests: RawRequest[] = [];
  private readonly handshakes = new Set<number>();
  /** Those whose reply is unfinished or held, so that a close is the client's hanging up. */
  private readonly pending = new Set<RawRequest>();
  /** Emits "turn", and the runner's choice for a request under that request's index. */
  private readonly events = new EventEmitter().setMaxListeners(0);
  private readonly askRunner: (index: number, request: RawRequest) => void;
  private turn = 0;
  private uploaded = 0;
  /** When the latest request got its reply, or its client hung up. */
  private repliedAt: number | undefined;
  private violation: string | undefined;
  private isStopped = false;

  /** `onChoice` must follow each question to the runner. */
  constructor(askRunner: ScriptedServer["askRunner"]) {
    this.askRunner = askRunner;
  }

  /** Adds an origin, and gives its port. */
  listen(certificate: Certificate | undefined): Promise<number> {
    const origin = this.listeners.length;
    const receive = (request: IncomingMessage, response: ServerResponse, awaitsContinue = false): void =>
      this.receive(request, response, origin, awaitsContinue);
    // Node's own time limits would answer in the script's place.
    const options = { requestTimeout: 0, headersTimeout: 0, keepAliveTimeout: 0, requireHostHeader: false };
    const parser = createServer({ ...options, maxHeaderSize: MOST_HEAD_KIB * 1024 }, receive)
      .on("checkExpectation", receive)
      .on("checkContinue", (request, response) => receive(request, response, true))
      .on("connect", () => this.stop("The subject sent CONNECT, as if the server were a proxy."))
      .on("clientError", (error, socket) => {
        this.onClientError(error);
        socket.destroy();
      });
    parser.maxHeadersCount = 0;
    const read = (socket: Socket): void => readAnyMethod(socket, parser);
    const readTls =
      certificate &&
      acceptingTls(certificate, {
        onHandshake: (socket) => {
          this.handshakes.add(origin);
          read(socket);
        },
        onPlainText: () => this.stop("The subject sent plain text to an https address."),
      });
    const listener = createListener({ allowHalfOpen: true, noDelay: true }, (socket) => {
      this.accept(socket);
      (readTls ?? read)(socket);
    }).on("error", ({ message }) => this.stop(`The case's server failed: ${message}.`));
    this.listeners.push(listener);
    return listenOnFreshPort(listener);
  }

  onChoice(index: number, reply: EncodedReply | undefined): void {
    this.events.emit(String(index), reply);
  }

  async beginTurn(turn: number, isRestart: boolean): Promise<void> {
    await this.readBuffers();
    // The runner is about to kill the subject.
    if (isRestart) this.pending.clear();
    this.turn = turn;
    this.events.emit("turn");
  }

  async close(): Promise<ServerLog> {
    await this.readBuffers();
    this.stop();
    return { requests: this.requests, handshakes: [...this.handshakes], violation: this.violation };
  }

  /** A request that was sent without waiting for its reply may still lie in a buffer. Accepting and reading take a round each. */
  private async readBuffers(): Promise<void> {
    for (let [round, quiet] = [0, 0]; quiet < 2 && round < 100; round++) {
      const before = this.uploaded + this.sockets.size;
      await setImmediate();
      quiet = this.uploaded + this.sockets.size === before ? quiet + 1 : 0;
    }
  }

  private stop(violation?: string): void {
    if (this.isStopped) return;
    this.isStopped = true;
    this.violation = violation;
    this.pending.clear();
    for (const listener of this.listeners) listener.close();
    for (const socket of this.sockets) socket.destroy();
  }

  private accept(socket: Socket): void {
    this.sockets.add(socket.on("close", () => this.sockets.delete(socket)));
    if (this.sockets.size > MOST_CONNECTIONS)
      this.stop(`The subject held more than ${MOST_CONNECTIONS} connections open at once.`);
  }

  /** A client may hang up whenever it likes. But what cannot be read must not pass for no request. */
  private onClientError({ code, message }: NodeJS.ErrnoException): void {
    if (code === "HPE_HEADER_OVERFLOW") this.stop(`The subject sent more than ${MOST_HEAD_KIB} KiB of headers.`);
    else if (code === "HPE_INVALID_METHOD")
      this.stop(
        "The subject sent something that is not plain HTTP/1.1, or on a reused connection a method that the server cannot read.",
      );
    else if (code?.startsWith("HPE_") && code !== "HPE_INVALID_EOF_STATE")
      this.stop(`The subject sent something that is not plain HTTP/1.1 (${message}).`);
  }

  private countUpload(bytes: number): void {
    this.uploaded += bytes;
    if (this.uploaded > MOST_UPLOAD_MIB * 2 ** 20) this.stop(`${TOO_MUCH}.`);
  }

  private receive(incoming: IncomingMessage, response: ServerResponse, origin: number, awaitsContinue: boolean): void {
    const arrivedAt = performance.now();
    const { script, requests, pending, turn } = this;
    if (script === undefined || this.isStopped) {
      incoming.socket.destroy();
      return;
    }
    const { url: target = "", rawHeaders: headers } = incoming;
    const index = requests.length;
    const waitedMs = index === 0 ? undefined : arrivedAt - (this.repliedAt ?? arrivedAt);
    const request: RawRequest = { method: methodOf(incoming), target, headers, origin, turn, waitedMs, hungUp: false };
    requests.push(request);
    pending.add(request);
    this.repliedAt = undefined;
    this.countUpload(headers.reduce((sum, text) => sum + text.length, target.length));
    if (index >= script.foreseenRequests + MOST_EXTRA_REQUESTS)
      this.stop(`The subject made more than ${grouped(MOST_EXTRA_REQUESTS)} requests past the end of the script.`);

    const closed = new AbortController();
    const { signal } = closed;
    const onEnd = (): void => {
      pending.delete(request);
      if (requests.length === index + 1) this.repliedAt ??= performance.now();
    };
    response.on("close", () => {
      request.hungUp = pending.has(request);
      onEnd();
      closed.abort();
    });
    const reachTurn = async (wanted: number): Promise<void> => {
      while (this.turn < wanted) await once(this.events, "turn", { signal });
    };
    const body = new Promise<void>((resolve) =>
      this.readBody(incoming, (bytes) => {
        request.body = bytes;
        resolve();
      }),
    );
    const answer = async (): Promise<void> => {
      const { list, hasEarly, progress } = script;
      let reply = list ? (list.replies[index] ?? list.otherwise) : hasEarly ? await this.choose(index) : undefined;
      const onPart = (): unknown => reply?.isProgress && Atomics.add(progress, 0, 1);
      onPart();
      if (awaitsContinue && !reply?.early) response.writeContinue();
      if (!reply?.early) await body;
      if (reply === undefined) {
        // A client may end its half of the connection once it has sent its request. Node.js would then end ours.
        const socket = incoming.socket.pause();
        reply = (await this.choose(index)) as EncodedReply;
        setImmediate().then(() => socket.resume());
      }
      onPart();
      if (!signal.aborted) await sendReply(reply, response, { signal, reachTurn, onPart, onEnd });
    };
    answer().catch((error: unknown) => {
      // Node refuses some headers only now, such as Trailer on a reply that is not chunked.
      if (pending.has(request))
        this.stop(`The script's reply to request ${index + 1} cannot be sent: ${messageOf(error)}.`);
    });
  }

  private async choose(index: number): Promise<EncodedReply | undefined> {
    this.askRunner(index, this.requests[index] as RawRequest);
    // A handler in the runner's own process that blocks until it has its reply would otherwise wait for ever.
    const stuck = setTimeout(() => this.stop(BLOCKED), PATIENCE_MS).unref();
    const [reply] = await once(this.events, String(index));
    clearTimeout(stuck);
    return reply;
  }

  /** The body grows in one buffer, which can then be handed to the runner without a copy. */
  private readBody(incoming: IncomingMessage, done: (body: Uint8Array<ArrayBuffer>) => void): void {
    let [buffer, length] = [new Uint8Array(0), 0];
    incoming.on("data", (chunk: Buffer) => {
      this.countUpload(chunk.length);
      if (this.isStopped) return;
      if (length + chunk.length > buffer.length) {
        const larger = new Uint8Array(Math.max(2 * length, length + chunk.length));
        larger.set(buffer);
        buffer = larger;
      }
      buffer.set(chunk, length);
      length += chunk.length;
    });
    incoming.on("end", () => this.isStopped || done(buffer.subarray(0, length)));
  }
}
