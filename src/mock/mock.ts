import type { Observation } from "../judge/observation.ts";
import type { Variables } from "../judge/patterns/variables.ts";
import type { Router, Taken } from "../judge/routes.ts";
import { foreseenRequests, ORIGINS, PAST_THE_END, type Script } from "../judge/script.ts";
import { call, choosers, sharedNumber } from "./channel.ts";
import { RequestDecoder } from "./decode.ts";
import { encodeReply } from "./encode.ts";
import { type Certificate, type EncodedReply, HOST, type RawRequest } from "./messages.ts";

export interface Observed extends Pick<Observation, "requests" | "taken" | "handshakes"> {
  /** What made the server stop early, or what it could not read, as a sentence. */
  readonly violation?: string | undefined;
  /** What a suite's module threw when it was asked for a reply. */
  readonly failure?: { readonly error: unknown } | undefined;
}

/** The runner's handle on the server of one attempt at a case. */
export interface Mock {
  /** The main origin and, if it was asked for, the other. */
  readonly urls: readonly string[];
  /** Comes after listening, since a reply may hold an address. Without a router, the Nth request takes the Nth reply. */
  load(script: Script, variables?: Variables, router?: Router): void;
  beginTurn(turn: number, isRestart: boolean): void;
  /** Rises whenever a reply that the script foresees is taken, or a part of one is sent. */
  progress(): number;
  /** Closes the ports and every connection. */
  close(): Observed;
}

let nextId = 0;

/** An origin without a certificate speaks plain HTTP. */
export function openMock(origins: readonly (Certificate | undefined)[]): Mock {
  const id = nextId++;
  const progress = sharedNumber();
  const decoder = new RequestDecoder();
  const taken: Taken[] = [];
  let failure: Observed["failure"];
  let take: ((index: number, raw: RawRequest, isEarly: boolean) => Taken | undefined) | undefined;
  return {
    urls: call("listen", [id, origins]).map((port, at) => `http${origins[at] ? "s" : ""}://${HOST}:${port}`),
    load(script, variables = new Map(), router = undefined) {
      const { replies = [], otherwise = PAST_THE_END } = script;
      const encode = ({ reply = -1, computed, isProgress = false }: Taken): EncodedReply =>
        encodeReply(computed ?? replies[reply] ?? otherwise, variables, isProgress);
      if (router) {
        take = (index, raw, isEarly) => {
          try {
            const request = decoder.decode(raw, index);
            return isEarly ? router.takeEarly(request) : router.take(request);
          } catch (error) {
            failure ??= { error };
            return {};
          }
        };
        choosers.set(id, (index, raw) => {
          const choice = take?.(index, raw, raw.body === undefined);
          if (choice) taken[index] = choice;
          return choice && encode(choice);
        });
      }
      const list = router
        ? undefined
        : { replies: replies.map((_, reply) => encode({ reply, isProgress: true })), otherwise: encode({}) };
      const hasEarly = [...replies, otherwise].some(({ early }) => early);
      const bodies = list?.replies.map(({ body }) => body.buffer);
      call("load", [id, { list, hasEarly, foreseenRequests: foreseenRequests(script), progress }], bodies);
    },
    beginTurn: (turn, isRestart) => call("beginTurn", [id, turn, isRestart]),
    progress: () => Atomics.load(progress, 0),
    close() {
      const log = call("close", [id]);
      choosers.delete(id);
      return {
        requests: log.requests.map((raw, index) => decoder.decode(raw, index)),
        // A request whose body never came has not been dealt a reply yet.
        taken: take && log.requests.map((raw, index) => taken[index] ?? (take?.(index, raw, false) as Taken)),
        handshakes: ORIGINS.filter((_, at) => log.handshakes.includes(at)),
        violation: log.violation ?? decoder.violation,
        failure,
      };
    },
  };
}

/** For a subject whose command needs an address, where no case has a script for it. */
export function openUnscripted(): Mock {
  const mock = openMock([undefined]);
  mock.load({});
  return mock;
}
