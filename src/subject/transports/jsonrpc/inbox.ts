import { isObject, type Json, type JsonObject } from "../../../json/index.ts";
import { clipped, grouped } from "../../../text/visible.ts";
import { type Answer, breakdown } from "../../answer.ts";
import type { Exchange } from "../../request.ts";
import { deferred } from "../../timer.ts";

/** Of the methods that a timeout lists. */
const MOST_NAMED = 8;

/** The place of a `receive` turn's message. */
interface Slot {
  readonly turn: number;
  readonly method: string;
  readonly hasReply: boolean;
  readonly arrival: ReturnType<typeof deferred<Answer>>;
  isFilled?: boolean;
  /** The id of the request that it holds, until that is answered. */
  openId?: Json | undefined;
}

/**
 * The notifications and requests of one process. Its `receive` turns are known from the start, so the nth message of a method
 * goes to the nth turn that names it, whenever it comes, and no other message is kept.
 */
export class Inbox {
  private readonly slots = new Map<number, Slot>();
  private readonly counts = new Map<string, number>();
  private unnamed = 0;

  /** For the process that starts at this turn, and lasts until a restart. */
  constructor(exchange: Exchange, start: number) {
    for (let turn = start; turn < exchange.length && !exchange[turn]?.restart; turn++) {
      const input = exchange[turn]?.input;
      if (!isObject(input) || typeof input.receive !== "string") continue;
      this.slots.set(turn, { turn, method: input.receive, hasReply: input.reply !== undefined, arrival: deferred() });
    }
  }

  /** True if the message is a request that a turn will reply to. */
  add(method: string, { id, params = null }: JsonObject): boolean {
    const name = clipped(method, 80);
    if (this.counts.has(name) || this.counts.size < MOST_NAMED) this.counts.set(name, (this.counts.get(name) ?? 0) + 1);
    else this.unnamed++;
    for (const slot of this.slots.values()) {
      if (slot.isFilled || slot.method !== method) continue;
      slot.isFilled = true;
      if (slot.hasReply) slot.openId = id;
      slot.arrival.resolve(
        slot.hasReply && id === undefined
          ? breakdown("protocol", `The turn has a reply, but ${method} came as a notification, with no id.`)
          : { type: "value", value: params },
      );
      return slot.openId !== undefined;
    }
    return false;
  }

  /** The answer of a turn. Undefined if the turn was not written with this method. */
  answerFor(turn: number, method: string): Promise<Answer> | undefined {
    const slot = this.slots.get(turn);
    return slot?.method === method ? slot.arrival.promise : undefined;
  }

  /**
   * The responses that are due at a turn: its own, and those of the `receive` turns right after it, since the server may need
   * them before it sends what this turn awaits. Each is given once.
   */
  takeResponses(turn: number, replyAt: (turn: number) => Json | undefined): JsonObject[] {
    const responses: JsonObject[] = [];
    for (let at = turn; at === turn || this.slots.has(at); at++) {
      const slot = this.slots.get(at);
      const result = slot?.openId === undefined ? undefined : replyAt(at);
      if (slot?.openId === undefined || result === undefined) continue;
      responses.push({ id: slot.openId, result });
      slot.openId = undefined;
    }
    return responses;
  }

  /** Sentences on what has come, for a timeout. */
  describe(): string[] {
    const named = Array.from(this.counts, ([name, count]) => (count > 1 ? `${name} (${grouped(count)} times)` : name));
    const sent = [...named, ...(this.unnamed > 0 ? [`${grouped(this.unnamed)} more`] : [])];
    const open = [...this.slots.values()].find(({ openId }) => openId !== undefined);
    return [
      ...(sent.length > 0 ? [`The server had sent ${sent.join(", ")}.`] : []),
      ...(open ? [`Its request ${open.method} was waiting for the reply of turn ${open.turn}.`] : []),
    ];
  }
}
