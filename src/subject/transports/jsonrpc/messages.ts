import { messageOf } from "../../../errors.ts";
import { isArray, isNumber, isObject, type Json, type JsonObject } from "../../../json/index.ts";
import { parseAnswer, TooLargeError } from "../../../memory/room.ts";
import { type Answer, breakdown } from "../../answer.ts";
import { excerpt } from "../../protocol.ts";

export type RpcMessage =
  /** A notification or a request. */
  | { readonly type: "call"; readonly method: string; readonly message: JsonObject }
  | { readonly type: "response"; readonly message: JsonObject }
  | { readonly type: "garbled"; readonly detail: string };

/** What a message on a server's stdout is. */
export function readMessage(text: string, wellFormed: boolean, maxDepth: number): RpcMessage {
  const garbled = (cause: string): RpcMessage => ({ type: "garbled", detail: `${cause}: ${excerpt(text)}` });
  if (!wellFormed) return garbled("The message is not valid UTF-8");
  let message: Json;
  try {
    message = parseAnswer(text, maxDepth + 1);
  } catch (error) {
    if (error instanceof TooLargeError) return garbled(`The message ${error.message}`);
    return garbled(`The message is not JSON (${messageOf(error)})`);
  }
  if (isArray(message)) return garbled("The message is a batch, and none was sent");
  if (!isObject(message)) return garbled("The message is not an object");
  if (message.jsonrpc !== "2.0") return garbled('The message lacks "jsonrpc":"2.0"');
  if (message.method === undefined) return { type: "response", message };
  if (typeof message.method !== "string" || message.result !== undefined || message.error !== undefined)
    return garbled('A message with a "method" has text there, and no "result" or "error"');
  if (isArray(message.id) || isObject(message.id) || typeof message.id === "boolean")
    return garbled("A request's id is text, a number or null");
  return { type: "call", method: message.method, message };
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
