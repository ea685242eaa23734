import { type ClientRequest, type IncomingMessage, request } from "node:http";
import { Duplex } from "node:stream";

export const MOST_HEAD_KIB = 64;

export interface ResponseListener {
  head(response: IncomingMessage): void;
  /** A piece of the body, without its framing. */
  data(chunk: Buffer): void;
  /** `isSwitched` if what follows on the connection is no longer HTTP. */
  end(response: IncomingMessage, isSwitched: boolean): void;
  error(error: NodeJS.ErrnoException): void;
}

/** Node's parser of one response, apart from the request that Node would write, and able to tell where the response ends. */
export class ResponseParser {
  /** Settles when it can be fed. */
  readonly ready: Promise<unknown>;
  private readonly wire = new Duplex({ read() {}, write: (_chunk, _encoding, done) => done() });
  private readonly outgoing: ClientRequest;
  private response: IncomingMessage | undefined;

  constructor(method: string, listener: ResponseListener) {
    this.outgoing = request({
      // No other method changes how a response is read.
      method: method === "HEAD" || method === "CONNECT" ? method : "GET",
      createConnection: () => this.wire,
      maxHeaderSize: MOST_HEAD_KIB * 1024,
    });
    this.outgoing.maxHeadersCount = 0;
    const switched = (response: IncomingMessage): void => listener.end(response, true);
    // What follows a whole response is for `feed` to tell of.
    const fail = (error: Error): unknown => this.response?.complete || listener.error(error);
    this.outgoing.on("error", fail).on("upgrade", switched).on("connect", switched);
    this.outgoing.on("response", (response) => {
      if (this.response) return;
      listener.head(response);
      this.response = response
        .on("error", fail)
        .on("data", (chunk: Buffer) => listener.data(chunk))
        .on("end", () => listener.end(response, false));
    });
    this.ready = new Promise((resolve) => this.outgoing.on("socket", resolve).end());
  }

  /** False if some of the bytes lie past the end of the response. */
  feed(chunk: Buffer): boolean {
    // The parser does not say how much it took. But it is done before the last byte only if that is one too many.
    for (const part of [chunk.subarray(0, -1), chunk.subarray(-1)]) {
      if (this.response?.complete) return false;
      if (part.length > 0 && !this.wire.destroyed) this.wire.emit("data", part);
    }
    return true;
  }

  /** The connection has ended. */
  end(error?: Error): void {
    if (this.response?.complete) return;
    if (error) this.wire.destroy(error);
    else this.wire.push(null);
  }

  destroy(): void {
    this.outgoing.destroy();
  }
}
