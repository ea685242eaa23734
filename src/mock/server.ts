import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { createServer as createListener, type Server, type Socket } from "node:net";
import { setImmediate } from "node:timers/promises";
import { messageOf } from "../errors.ts";
import { listenOnFreshPort } from "../subject/ports.ts";
import { grouped } from "../text/visible.ts";
import {
  allowsBody,
  type EncodedReply,
  type EncodedScript,
  MOST_UPLOAD_MIB,
  type RawRequest,
  type ServerLog,
  TOO_MUCH,
} from "./messages.ts";
import { methodOf, readAnyMethod } from "./methods.ts";

const MOST_EXTRA_REQUESTS = 1000;
const MOST_HEAD_KIB = 64;
const MOST_CONNECTIONS = 256;

/** The server of one attempt at a case: plays its script, and records its requests. */
export class ScriptedServer {
  script: EncodedScript | undefined;
  private readonly listeners: Server[] = [];
  private readonly sockets = new Set<Socket>();
  private readonly requests: RawRequest[] = [];
  private uploaded = 0;
  /** When the latest request got its reply, or its client hung up. */
  private repliedAt: number | undefined;
  private violation: string | undefined;
  private isStopped = false;

  /** Adds an origin, and gives its port. */
  listen(): Promise<number> {
    const origin = this.listeners.length;
    const receive = (request: IncomingMessage, response: ServerResponse): void =>
      this.receive(request, response, origin);
    // Node's own time limits would answer in the script's place.
    const options = { requestTimeout: 0, headersTimeout: 0, keepAliveTimeout: 0, requireHostHeader: false };
    const parser = createServer({ ...options, maxHeaderSize: MOST_HEAD_KIB * 1024 }, receive)
      .on("checkExpectation", receive)
      .on("connect", () => this.stop("The subject sent CONNECT, as if the server were a proxy."))
      .on("clientError", (error, socket) => {
        this.onClientError(error);
        socket.destroy();
      });
    parser.maxHeadersCount = 0;
    const listener = createListener({ allowHalfOpen: true, noDelay: true }, (socket) => {
      this.accept(socket);
      readAnyMethod(socket, parser);
    }).on("error", ({ message }) => this.stop(`The case's server failed: ${message}.`));
    this.listeners.push(listener);
    return listenOnFreshPort(listener);
  }

  async close(): Promise<ServerLog> {
    // A request that was sent without waiting for its reply may still lie in a buffer. Accepting and reading take a turn each.
    for (let [turn, quiet] = [0, 0]; quiet < 2 && turn < 100; turn++) {
      const before = this.uploaded + this.sockets.size;
      await setImmediate();
      quiet = this.uploaded + this.sockets.size === before ? quiet + 1 : 0;
    }
    this.stop();
    return { requests: this.requests, violation: this.violation };
  }

  private stop(violation?: string): void {
    if (this.isStopped) return;
    this.isStopped = true;
    this.violation = violation;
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

  private receive(incoming: IncomingMessage, response: ServerResponse, origin: number): void {
    const arrivedAt = performance.now();
    const { script, requests } = this;
    if (script === undefined || this.isStopped) {
      incoming.socket.destroy();
      return;
    }
    const { url: target = "", rawHeaders: headers } = incoming;
    const index = requests.length;
    const waitedMs = index === 0 ? undefined : arrivedAt - (this.repliedAt ?? arrivedAt);
    const request: RawRequest = { method: methodOf(incoming), target, headers, origin, waitedMs };
    requests.push(request);
    this.repliedAt = undefined;
    this.countUpload(headers.reduce((sum, text) => sum + text.length, target.length));
    if (index >= script.replies.length + MOST_EXTRA_REQUESTS)
      this.stop(`The subject made more than ${grouped(MOST_EXTRA_REQUESTS)} requests past the end of the script.`);

    const reply = script.replies[index] ?? script.otherwise;
    const advance = (): unknown => index < script.replies.length && Atomics.add(script.progress, 0, 1);
    const noteReply = (): void => {
      if (requests.length === index + 1) this.repliedAt ??= performance.now();
    };
    const answer = (): void => {
      advance();
      try {
        send(reply, response, noteReply);
      } catch (error) {
        // Node refuses some headers only now, such as Trailer on a reply that is not chunked.
        this.stop(`The script's reply to request ${index + 1} cannot be sent: ${messageOf(error)}.`);
      }
    };
    let timer: NodeJS.Timeout | undefined;
    advance();
    response.on("close", () => {
      clearTimeout(timer);
      noteReply();
    });
    this.readBody(incoming, (body) => {
      request.body = body;
      if (reply.delayMs > 0) timer = setTimeout(answer, reply.delayMs);
      else answer();
    });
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

/**
 * `noteReply` runs just before the bytes leave. After that the client may run first, and one that waits exactly long
 * enough would seem to have been early.
 */
function send(
  { status, headers, body, drop, cutAfter }: EncodedReply,
  response: ServerResponse,
  noteReply: () => void,
): void {
  const { socket } = response.req;
  response.sendDate = false;
  response.writeHead(status, [...headers]);
  noteReply();
  if (drop) socket.destroy();
  else if (cutAfter === undefined && (allowsBody(status) || body.length === 0)) response.end(body);
  else {
    response.flushHeaders();
    // Node would drop a body that the status does not allow, but what a client does with one may be what is tested.
    const sink = allowsBody(status) || response.req.method === "HEAD" ? response : socket;
    sink.write(body.subarray(0, cutAfter));
    if (cutAfter === undefined) response.end();
    else socket.destroySoon();
  }
}
