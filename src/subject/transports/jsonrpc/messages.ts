import { messageOf } from "../../../errors.ts";
import { isNumber, isObject, type Json, type JsonObject } from "../../../json/index.ts";
import { parseAnswer, TooLargeError } from "../../../memory/room.ts";
import { type Answer, breakdown } from "../../answer.ts";
import { InputMistake, inputMembers, wrongType } from "../../input-form.ts";
import { excerpt } from "../../protocol.ts";
import type { Request } from "../../request.ts";

export interface Call {
  readonly method: string;
  /** Sent as it is, so that a case can test what a server does with params of the wrong type. */
  readonly params: Json | undefined;
  readonly isNotification: boolean;
}

export function callIn(request: Request): Call {
  const { method, notify, params } = inputMembers(request, ["method", "notify", "params"]);
  if ((method === undefined) === (notify === undefined))
    throw new InputMistake('must have one of "method" and "notify"');
  const name = method ?? notify ?? null;
  if (typeof name !== "string") throw wrongType("a method's name", name, "text");
  return { method: name, params, isNotification: notify !== undefined };
}

export type RpcLine =
  | { readonly type: "notification" }
  | { readonly type: "request" | "response"; readonly message: JsonObject }
  | { readonly type: "garbled"; readonly detail: string };

/** What a line of a server's stdout is. */
export function readLine(line: string, wellFormed: boolean, maxDepth: number): RpcLine {
  const garbled = (cause: string): RpcLine => ({ type: "garbled", detail: `${cause}: ${excerpt(line)}` });
  if (/^Content-Length: \d+$/i.test(line)) return garbled("A message is one line of JSON, with no headers before it");
  if (!/^\s*(?:\[\s*)?\{/.test(line) || !/"(?:jsonrpc|id)"/.test(line))
    return garbled("Only JSON-RPC messages may go to stdout. Print this line on stderr");
  if (!wellFormed) return garbled("The message is not valid UTF-8");
  let message: Json;
  try {
    message = parseAnswer(line, maxDepth + 1);
  } catch (error) {
    if (error instanceof TooLargeError) return garbled(`The message ${error.message}`);
    return garbled(`The message is not JSON (${messageOf(error)})`);
  }
  if (!isObject(message)) return garbled("The message is a batch, and none was sent");
  if (message.jsonrpc !== "2.0") return garbled('The message lacks "jsonrpc":"2.0"');
  if (message.method === undefined) return { type: "response", message };
  if (typeof message.method !== "string" || message.result !== undefined || message.error !== undefined)
    return garbled('A message with a "method" has text there, and no "result" or "error"');
  return message.id === undefined ? { type: "notification" } : { type: "request", message };
}

export function answerInResponse({ result, error }: JsonObject): Answer {
  if ((result === undefined) === (error === undefined))
    return breakdown("protocol", 'A response has exactly one of "result" and "error".');
  if (result !== undefined) return { type: "value", value: result };
  const { code, message, data } = isObject(error) ? error : ({} as JsonObject);
  if (!isNumber(code) || !Number.isInteger(+code) || typeof message !== "string")
    return breakdown("protocol", 'An "error" has a whole number as its "code", and text as its "message".');
  const name = Number.isSafeInteger(+code) ? String(+code) : String(code);
  return { type: "refusal", name, message, ...(data !== undefined && { data }) };
}
