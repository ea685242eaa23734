// What passes between the runner and the servers' thread. The runner encodes, decodes and matches, so that the thread is never busy.
import type { HeaderValue } from "../judge/script.ts";

export const HOST = "127.0.0.1";
export const MOST_UPLOAD_MIB = 32;
export const TOO_MUCH: string = `The subject uploaded more than ${MOST_UPLOAD_MIB} MiB`;
/** Neither side waits for anything but the system, so this long a silence means that it is stuck. */
export const PATIENCE_MS = 30_000;

export const allowsBody = (status: number): boolean => status !== 204 && status !== 304;

/** A part of a reply's body, with what it waits for. */
export interface EncodedChunk {
  readonly length: number;
  readonly delayMs: number;
  readonly turn: number;
}

export interface EncodedReply {
  readonly status: number;
  /** Names and values in turn. */
  readonly headers: readonly HeaderValue[];
  readonly body: Uint8Array<ArrayBuffer>;
  /** At least one. They may leave out the end of the body. */
  readonly chunks: readonly EncodedChunk[];
  /** Whether each must arrive apart from what came before it. */
  readonly isChunked: boolean;
  readonly ending: "end" | "hold" | "drop";
  readonly delayMs: number;
  /** Nothing at all is sent. */
  readonly drop: boolean;
  readonly early: boolean;
  /** Whether taking and sending it restart the subject's timeout. */
  readonly isProgress: boolean;
}

export interface EncodedScript {
  /** For a plain list, which the thread deals by itself. Otherwise it asks the runner about each request. */
  readonly list: { readonly replies: readonly EncodedReply[]; readonly otherwise: EncodedReply } | undefined;
  readonly hasEarly: boolean;
  readonly foreseenRequests: number;
  /** Shared. Its one number rises when a request takes a reply that is progress, and when a part of that is sent. */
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
  readonly turn: number;
  readonly waitedMs: number | undefined;
  hungUp: boolean;
  /** Undefined until all of it has come. */
  body?: Uint8Array<ArrayBuffer>;
}

export interface ServerLog {
  readonly requests: readonly RawRequest[];
  /** The origins with which a client began a TLS handshake. */
  readonly handshakes: readonly number[];
  /** What made the server stop early, as a sentence. */
  readonly violation: string | undefined;
}

/** In PEM. */
export interface Certificate {
  readonly key: string;
  readonly cert: string;
}

/** The thread's operations on the server of one attempt. */
export interface Operations {
  /** Gives a port for each origin. One without a certificate speaks plain HTTP. */
  listen(id: number, origins: readonly (Certificate | undefined)[]): Promise<number[]>;
  load(id: number, script: EncodedScript): Promise<void>;
  beginTurn(id: number, turn: number, isRestart: boolean): Promise<void>;
  close(id: number): Promise<ServerLog>;
}

/** Which reply a request takes. Before its body has come, only an early one counts. */
export type Question = readonly [id: number, index: number, request: RawRequest];
export type ChosenReply = readonly [id: number, index: number, reply: EncodedReply | undefined];
