import { PAST_THE_END, type Script } from "../judge/script.ts";
import { call, sharedNumber } from "./call.ts";
import { decodeRecording, encodeReply, type Observed } from "./codec.ts";
import { HOST } from "./messages.ts";

/** The runner's handle on the server of one attempt at a case. */
export interface Mock {
  /** The main origin and, if it was asked for, the other. */
  readonly urls: readonly string[];
  /** Comes after listening, since a reply may hold an address. */
  load(script: Script): void;
  /** Rises whenever an item of `replies` is taken or sent. */
  progress(): number;
  /** Closes the ports and every connection. */
  close(): Observed;
}

let nextId = 0;

export function openMock(origins: 1 | 2): Mock {
  const id = nextId++;
  const progress = sharedNumber();
  return {
    urls: call("listen", [id, origins]).map((port) => `http://${HOST}:${port}`),
    load(script) {
      const replies = (script.replies ?? []).map(encodeReply);
      const otherwise = encodeReply(script.otherwise ?? PAST_THE_END);
      const bodies = [...replies, otherwise].map(({ body }) => body.buffer);
      call("load", [id, { replies, otherwise, progress }], bodies);
    },
    progress: () => Atomics.load(progress, 0),
    close: () => decodeRecording(call("close", [id])),
  };
}
