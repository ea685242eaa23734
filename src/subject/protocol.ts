import { PROTOCOL } from "../adapter/respond.ts";
import { InvigilError, messageOf } from "../errors.ts";
import {
  escapeUnits,
  isArray,
  isNumber,
  isObject,
  type Json,
  type JsonObject,
  parseJson,
  printJson,
  quote,
} from "../json/index.ts";
import { isBase64 } from "../text/bytes.ts";
import { clipped } from "../text/visible.ts";
import { type Answer, breakdown, bytesAnswer } from "./answer.ts";
import type { Exchange, Request } from "./request.ts";
import type { Dialect, Greeting } from "./subject.ts";

/** The line for one of an exchange's requests. `opening` is the id of its first. */
export function requestLine(
  exchange: Exchange,
  turn: number,
  id: number,
  opening: number,
  dialect?: Dialect,
  request: Request = exchange[turn] as Request,
): string {
  if (dialect) return `${printJson(dialect.encode(id, request))}\n`;
  let line = `{"id":${id},"kind":${quote(request.kind)}`;
  if (request.input !== undefined) line += `,"input":${wireText(request.input)}`;
  if (request.inputBase64 !== undefined) line += `,"inputBase64":${quote(request.inputBase64)}`;
  if (request.now !== undefined) line += `,"now":${quote(request.now)}`;
  if (request.url !== undefined) line += `,"url":${quote(request.url)}`;
  if (request.folder !== undefined) line += `,"folder":${wireText(request.folder)}`;
  if (exchange.length > 1) line += `,"conversation":${opening}${turn === exchange.length - 1 ? ',"last":true' : ""}`;
  return `${line}}\n`;
}

/** JSON on one line, even for the line readers that also break at these three characters. */
export const wireText = (value: Json): string => printJson(value).replace(/[\u0085\u2028\u2029]/g, escapeUnits);

/** Whether a line on stdout is a protocol message. Any other is the subject's log output. */
export const isMessage = (line: string): boolean => line.startsWith("{") && line.includes('"id"');

/** Whether a line that is not a message looks like a malformed answer: no id, a Python dict, or indented JSON. */
export const looksLikeAnswer = (line: string): boolean =>
  /^\{\s*$|\{.*["'](?:value|error|skip|fault)["']\s*:/.test(line.slice(0, 1000));

export const WHAT_AN_ANSWER_IS: string =
  'An answer is one line of JSON that starts with "{" and has the request\'s "id".';

export const excerpt = (line: string): string => clipped(line, 120);

export function messageIn(line: string, errorFor: (cause: string) => Error): JsonObject {
  try {
    return parseJson(line, { repeats: "refuse" }) as JsonObject;
  } catch (error) {
    throw errorFor(`is not JSON (${messageOf(error)})`);
  }
}

/** The greeting in a line, or undefined if the line is log output. */
export function greetingIn(line: string): Greeting | undefined {
  if (!line.startsWith("{") || !/"invigil"\s*:/.test(line)) return undefined;
  const hint = `It should look like {"invigil":${PROTOCOL},"name":"my-lib","version":"1.0.0"}.`;
  const bad = (cause: string): Error => new InvigilError(`the subject's greeting ${cause}: ${excerpt(line)}`, { hint });
  const { invigil, name, version = null, features = null, concurrency = null, info } = messageIn(line, bad);
  if (invigil === undefined) return undefined;
  if (!isNumber(invigil) || +invigil !== PROTOCOL) throw bad(`is not of protocol version ${PROTOCOL}`);
  if (typeof name !== "string" || name === "") throw bad('has no "name"');
  if (version !== null && typeof version !== "string") throw bad('has a "version" that is not text');
  if (features !== null && !(isArray(features) && features.every((feature) => typeof feature === "string"))) {
    throw bad('has "features" that are not a list of names');
  }
  if (concurrency !== null && !(isNumber(concurrency) && Number.isInteger(+concurrency) && +concurrency >= 1))
    throw bad('has a "concurrency" that is not a whole number from 1');
  const overlap = concurrency !== null && { concurrency: +concurrency };
  return { name, version: version ?? undefined, features: features ?? undefined, ...overlap, info };
}

export function idOf({ id }: JsonObject, dialect: Dialect | undefined): number | undefined {
  if (isNumber(id)) return +id;
  return dialect && typeof id === "string" && /^[1-9]\d*$/.test(id) ? Number(id) : undefined;
}

const OUTCOMES = ["value", "valueBase64", "error", "skip", "fault"] as const;

export function answerIn(message: JsonObject, request: Request, dialect?: Dialect): Answer {
  if (dialect) {
    try {
      return dialect.decode(message, request);
    } catch (error) {
      return breakdown("protocol", messageOf(error));
    }
  }
  const given = OUTCOMES.filter((outcome) => message[outcome] !== undefined);
  const [outcome] = given;
  if (outcome === undefined || given.length > 1) {
    const found = given.length > 1 ? given.join(" and ") : "none";
    return breakdown("protocol", `An answer has exactly one of ${OUTCOMES.join(", ")}. This one has ${found}.`);
  }
  const content = message[outcome] as Json;
  if (outcome === "value") return { type: "value", value: content };
  if (outcome === "error") return refusalIn(content);
  if (outcome === "fault") return breakdown("fault", typeof content === "string" ? content : printJson(content));
  if (typeof content !== "string") return breakdown("protocol", `The answer's "${outcome}" is not a string.`);
  if (outcome === "skip") return { type: "skip", gap: content };
  if (isBase64(content)) return bytesAnswer(Buffer.from(content, "base64"));
  return breakdown("protocol", `The answer's "valueBase64" is not standard Base64 with padding.`);
}

function refusalIn(error: Json): Answer {
  if (isObject(error)) {
    const [name, message] = [error.name ?? undefined, error.message ?? undefined];
    if (isTextOrAbsent(name) && isTextOrAbsent(message))
      return { type: "refusal", name, message, ...(error.data !== undefined && { data: error.data }) };
  }
  return breakdown("protocol", `The answer's "error" is not an object with a "name" and a "message" as strings.`);
}

const isTextOrAbsent = (value: unknown): value is string | undefined =>
  value === undefined || typeof value === "string";
