import { isObject, type Json, printJson } from "../../../json/index.ts";
import { InputMistake, inputMembers, wrongType } from "../../input-form.ts";
import type { Exchange, Request } from "../../request.ts";

export interface RpcCall {
  readonly type: "method" | "notify";
  readonly method: string;
  /** Sent as it is, so that a case can test what a server does with params of the wrong type. */
  readonly params: Json | undefined;
}

export interface Receive {
  readonly type: "receive";
  readonly method: string;
  /** The result of the server's request. */
  readonly reply: Json | undefined;
}

const TYPES = ["method", "notify", "receive"] as const;

export function stepIn(request: Request): RpcCall | Receive {
  const input = inputMembers(request, [...TYPES, "params", "reply"]);
  const [type, second] = TYPES.filter((name) => input[name] !== undefined);
  if (type === undefined || second !== undefined)
    throw new InputMistake('must have one of "method", "notify" and "receive"');
  const { [type]: method = null, params, reply } = input;
  if (typeof method !== "string") throw wrongType("a method's name", method, "text");
  if (type !== "receive") {
    if (reply !== undefined) throw new InputMistake('has a "reply", which only goes with "receive"');
    return { type, method, params };
  }
  if (params !== undefined)
    throw new InputMistake('has "params" beside "receive". Those that come are judged by "expect"');
  if (method === "ping" && reply !== undefined) throw new InputMistake('has a "reply" to "ping", which always gets {}');
  return { type, method, reply };
}

/** A message can be counted on only after the methods that lead to it in one of these cases. */
export function receivesLike(own: readonly Exchange[]): (exchange: Exchange) => boolean {
  const known = new Set(own.flatMap(waysToReceive));
  return (exchange) => waysToReceive(exchange).every((way) => known.has(way));
}

/** For each `receive`, the turns up to it, without their params and replies. */
function waysToReceive(exchange: Exchange): string[] {
  const inputs = exchange.map(({ input }) => (isObject(input) ? input : {}));
  const outlines = inputs.map((input) => [...TYPES.map((type) => input[type] ?? null), input.reply !== undefined]);
  return inputs.flatMap(({ receive }, at) => (receive === undefined ? [] : [printJson(outlines.slice(0, at + 1))]));
}
