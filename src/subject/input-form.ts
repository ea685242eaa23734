// Reads the inputs of the transports that give them a fixed form.
import { isArray, isNumber, isObject, type Json, type JsonObject, membersOf, quote, typeOf } from "../json/index.ts";
import { isBase64 } from "../text/bytes.ts";
import { suggestion } from "../text/nearest.ts";
import { type Answer, breakdown } from "./answer.ts";
import type { Request } from "./request.ts";

/** Its message follows "the input". */
export class InputMistake extends Error {}

/** The input is of the right form, but holds something that the system cannot pass on. It costs only its case. */
export class NotCarried extends Error {}

/** The input as a map of some of these members. A case without one has none of them. */
export function inputMembers({ input, inputBase64 }: Request, known: readonly string[]): JsonObject {
  const members = input === undefined ? {} : input;
  if (inputBase64 !== undefined || !isObject(members)) throw new InputMistake(`must be a map of ${known.join(", ")}`);
  const unknown = Object.keys(members).find((name) => !known.includes(name));
  if (unknown === undefined) return members;
  throw new InputMistake(`has an unknown member ${quote(unknown)}. ${suggestion(unknown, known) ?? ""}`.trimEnd());
}

export const wrongType = (what: string, value: Json, wanted: string): InputMistake =>
  new InputMistake(`has ${what} of type ${typeOf(value)}, which must be ${wanted}`);

/** A number or a boolean stands for its spelling. */
export function wordIn(value: Json, what: string): string {
  if (typeof value === "string" || typeof value === "boolean" || isNumber(value)) return String(value);
  throw wrongType(what, value, "text");
}

export function itemsIn(value: Json | undefined, what: string): readonly Json[] {
  if (value === undefined || isArray(value)) return value ?? [];
  throw wrongType(what, value, "a list");
}

export function entriesIn(value: Json | undefined, what: string): ReturnType<typeof membersOf> {
  if (value === undefined || isObject(value)) return membersOf(value ?? {});
  throw wrongType(what, value, "a map");
}

export function bytesToSend(value: Json, what: string): Buffer {
  if (typeof value === "string") {
    if (value.isWellFormed()) return Buffer.from(value);
    throw new NotCarried(`has a lone surrogate in ${what}, which UTF-8 cannot hold`);
  }
  if (!isObject(value) || Object.keys(value).join() !== "base64") throw wrongType(what, value, "text or { base64 }");
  if (typeof value.base64 === "string" && isBase64(value.base64)) return Buffer.from(value.base64, "base64");
  throw new InputMistake(`has ${what} whose "base64" is not standard Base64 with padding`);
}

/** Makes a transport's `inputMistake` of the function that reads its inputs. */
export const mistakeFinder =
  (read: (request: Request) => unknown) =>
  (request: Request): string | undefined => {
    try {
      read(request);
    } catch (error) {
      if (error instanceof InputMistake) return error.message;
      if (!(error instanceof NotCarried)) throw error;
    }
    return undefined;
  };

/** A saved value may spoil an input that was checked before the run. */
export function unsent(error: unknown): Answer {
  if (!(error instanceof InputMistake || error instanceof NotCarried)) throw error;
  return breakdown("protocol", `The input ${error.message.replace(/[^.?]$/, "$&.")}`);
}
