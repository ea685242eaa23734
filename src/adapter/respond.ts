import { messageOf, nameOf } from "../errors.ts";
import { HIGHEST_MAX_DEPTH, type Json, parseJson, printJson, quote, toJson, toNative } from "../json/index.ts";
import type { Request } from "../subject/request.ts";
import type { Fault, Unbuilt } from "./captured/faults.ts";
import type { Context, HandlerOptions, Refusal, ServeOptions, Skip } from "./handler.ts";
import { isRefusal, isThenable } from "./refuses.ts";

interface WireRequest extends Omit<Request, "restart"> {
  readonly id: number;
  readonly conversation?: number;
  readonly last?: boolean;
}

type Responder = (request: WireRequest) => string | Promise<string>;

export const requestIn = (line: string): WireRequest =>
  parseJson(line, { maxDepth: HIGHEST_MAX_DEPTH + 1 }) as unknown as WireRequest;

export const PROTOCOL = 1;

export const greetingLine = ({ name, version, features, concurrency = 1, info }: ServeOptions): string =>
  `${printJson({ invigil: PROTOCOL, name, version, features, concurrency: concurrency > 1 ? concurrency : undefined, info } as Json)}\n`;

/** Turns requests into answer lines. It returns a promise only if the handler does. */
export function responder(options: ServeOptions, resources: string | undefined): Responder {
  const { kinds } = options;
  const conversations = new Map<number, Pick<Context, "state" | "turn">>();

  return (request) => {
    const { id, kind, now, conversation } = request;
    const earlier = conversation === undefined ? undefined : conversations.get(conversation);
    const context: Context = {
      kind,
      now,
      resources,
      url: request.url,
      folder: request.folder,
      turn: earlier ? earlier.turn + 1 : 0,
      last: conversation === undefined || request.last === true,
      state: earlier?.state ?? {},
    };
    if (conversation !== undefined && request.last) conversations.delete(conversation);
    else if (conversation !== undefined) conversations.set(conversation, context);

    const answer = (outcome: string): string => `{"id":${id},${outcome}}\n`;
    const succeed = (value: unknown): string => answer(valueMember(value, options));
    const fail = (error: unknown): string | Promise<string> => {
      const member = errorMember(error, options);
      return typeof member === "string" ? answer(member) : member.then(answer);
    };
    const echo = kind === "invigil.echo";
    const handler = echo ? (input: unknown): unknown => input : Object.hasOwn(kinds, kind) ? kinds[kind] : undefined;
    if (handler === undefined) return answer(`"fault":${quote(`unknown kind "${kind}"`)}`);
    // Calling it would throw a TypeError, which `refuses` may name.
    if (typeof handler !== "function") return answer(`"fault":${quote(`the handler of "${kind}" is not a function`)}`);
    let value: unknown;
    try {
      value = handler(inputOf(request, !echo && options.numbers === "native"), context);
    } catch (error) {
      return fail(error);
    }
    return isThenable(value) ? Promise.resolve(value).then(succeed, fail) : succeed(value);
  };
}

function inputOf({ input, inputBase64 }: WireRequest, native: boolean): unknown {
  if (inputBase64 !== undefined) return Buffer.from(inputBase64, "base64");
  return native && input !== undefined ? toNative(input) : input;
}

function valueMember(value: unknown, { nonFinite }: HandlerOptions): string {
  if (value instanceof Uint8Array) return `"valueBase64":"${Buffer.from(value).toString("base64")}"`;
  try {
    return `"value":${printJson(toJson(value, HIGHEST_MAX_DEPTH, nonFinite))}`;
  } catch (error) {
    return `"fault":${quote(`the handler's result cannot be sent: ${messageOf(error)}`)}`;
  }
}

const stackOf = (error: unknown): string => String((error as Error | undefined)?.stack ?? error);

function errorMember(thrown: unknown, { refuses, nonFinite }: HandlerOptions): string | Promise<string> {
  const unbuilt = (thrown as Partial<Unbuilt> | undefined)?.invigilUnbuilt;
  const error = unbuilt ? (thrown as Unbuilt).cause : thrown;
  const gap = (error as Partial<Skip> | undefined)?.invigilGap;
  if (typeof gap === "string") return `"skip":${quote(gap)}`;
  if ((error as Partial<Fault> | undefined)?.invigilFault === true) return `"fault":${quote(messageOf(error))}`;
  const own = (error as Partial<Refusal> | undefined)?.invigilRefusal === true;
  const member = (refused: boolean): string => {
    if (!refused) return `"fault":${quote(stackOf(error))}`;
    if (unbuilt) return valueMember(unbuilt, {});
    const name = own && error instanceof Error ? String(error.name) : nameOf(error);
    try {
      const data = own ? (error as Refusal).invigilData : undefined;
      return `"error":${printJson(toJson({ name, message: messageOf(error), data }, HIGHEST_MAX_DEPTH, nonFinite))}`;
    } catch (cause) {
      return `"fault":${quote(`the refusal's data cannot be sent: ${messageOf(cause)}`)}`;
    }
  };
  const broken = (bug: unknown): string =>
    `"fault":${quote(`the test in refuses threw: ${messageOf(bug)}\nIt was given: ${stackOf(error)}`)}`;
  try {
    const refused = own || isRefusal(error, refuses);
    return typeof refused === "boolean" ? member(refused) : refused.then(member, broken);
  } catch (bug) {
    return broken(bug);
  }
}
