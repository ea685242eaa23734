// What passes between the runner and the servers' thread. The runner encodes and decodes, so that the thread is never busy.

export const HOST = "127.0.0.1";
export const MOST_UPLOAD_MIB = 32;
export const TOO_MUCH: string = `The subject uploaded more than ${MOST_UPLOAD_MIB} MiB`;

export const allowsBody = (status: number): boolean => status !== 204 && status !== 304;

export interface EncodedReply {
  readonly status: number;
  /** Names and values in turn. */
  readonly headers: readonly string[];
  readonly body: Uint8Array<ArrayBuffer>;
  readonly delayMs: number;
  readonly drop: boolean;
  readonly cutAfter: number | undefined;
}

export interface EncodedScript {
  readonly replies: readonly EncodedReply[];
  readonly otherwise: EncodedReply;
  /** Shared. Its one number rises when a request takes an item of `replies`, and when that is sent. */
  readonly progress: Int32Array;
}

export interface RawRequest {
  readonly method: string;
  /** The path and the query. */
  readonly target: string;
  /** Names and values in turn. */
  readonly headers: readonly string[];
  /** 0 for the main one. */
  readonly origin: number;
  readonly waitedMs: number | undefined;
  /** Undefined until all of it has come. */
  body?: Uint8Array<ArrayBuffer>;
}

export interface ServerLog {
  readonly requests: readonly RawRequest[];
  /** What made the server stop early, as a sentence. */
  readonly violation: string | undefined;
}

/** The thread's operations on the server of one attempt. */
export interface Operations {
  /** Gives a port for each origin. */
  listen(id: number, origins: number): Promise<number[]>;
  load(id: number, script: EncodedScript): Promise<void>;
  close(id: number): Promise<ServerLog>;
}
