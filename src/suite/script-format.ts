import * as z from "zod/mini";
import { about, closed, optional } from "../documents/check.ts";
import { printJson } from "../json/index.ts";
import { base64Format } from "../judge/oracles/value-base64.ts";
import { readsBody } from "../judge/routes.ts";
import { BAD_CERTIFICATES, type ScriptedReply, usesOf } from "../judge/script.ts";
import { TOKEN } from "../subject/http-message.ts";
import { grouped } from "../text/visible.ts";
import { patternFormat } from "./oracle-format.ts";

const DAY = 86_400;
/** They are 0.01 s apart. */
const MOST_CHUNKS = 10_000;

const seconds = z.number().check(z.gte(0), z.lte(DAY));
const whole = (least: number): z.ZodMiniInt => z.int().check(z.gte(least));

const headerValue = z.union([
  z
    .string()
    .check(z.regex(/^[\t -~\x80-\xff]*$/, "must be one line of Latin-1 text, which is all that a header can hold")),
  closed({
    dateIn: about(
      z.number().check(z.gte(-3650 * DAY), z.lte(3650 * DAY)),
      "The HTTP date that is at least so many seconds after the reply.",
    ),
  }),
]);
const headers = z.record(z.string(), z.union([...headerValue.def.options, z.array(headerValue)])).check(
  z.superRefine((given, context) => {
    const name = Object.keys(given).find((each) => !TOKEN.test(each));
    if (name !== undefined) context.addIssue({ code: "custom", path: [name], message: "cannot be a header's name" });
  }),
);

const count = (reply: object, keys: readonly string[]): number => keys.filter((key) => key in reply).length;
const BODIES = ["json", "body", "bodyBase64"];

const bodyShape = {
  body: optional(z.string(), "A body of text."),
  bodyBase64: optional(base64Format(), "A body of bytes."),
};

const chunk = closed({
  ...bodyShape,
  delay: optional(seconds, "Seconds to wait before sending it. The default is 0.01."),
  turn: optional(whole(0), "It waits until this turn has been asked."),
}).check(z.refine((given) => count(given, BODIES) === 1, 'must have one of "body" and "bodyBase64"'));

/** With names as they are written. */
const sizeOf = ({ json, body = "", bodyBase64 }: ScriptedReply): number =>
  bodyBase64 === undefined
    ? Buffer.byteLength(json === undefined ? body : printJson(json))
    : Buffer.byteLength(bodyBase64, "base64");

/** Whether a reply with `cutAfter` is sure to arrive whole, so that its case would not test what it means to. */
function cutsNothing(reply: ScriptedReply): boolean {
  const { cutAfter, headers = {}, json, body } = reply;
  const isFramed = Object.keys(headers).some((name) => /^(?:content-length|transfer-encoding)$/i.test(name));
  if (cutAfter === undefined || isFramed) return false;
  return !printJson(json ?? body ?? "").includes("{{") && cutAfter >= sizeOf(reply);
}

/** Each with the key to blame, and the end of a sentence about that key. */
const MISTAKES: readonly [keyof ScriptedReply, (reply: ScriptedReply) => boolean, string][] = [
  [
    "chunks",
    (reply) => count(reply, [...BODIES, "chunkBytes"]) > 0,
    'is the whole body, and cannot stand beside "json", "body", "bodyBase64" or "chunkBytes"',
  ],
  ["chunkBytes", (reply) => count(reply, BODIES) === 0, 'needs a "json", "body" or "bodyBase64" to cut'],
  [
    "chunkBytes",
    (reply) => sizeOf(reply) / (reply.chunkBytes as number) > MOST_CHUNKS,
    `would make more than the limit of ${grouped(MOST_CHUNKS)} chunks`,
  ],
  [
    "cutAfter",
    (reply) => count(reply, ["chunks", "chunkBytes", "then"]) > 0,
    'is for a body in one piece. A stream is cut by "then: drop"',
  ],
  [
    "early",
    ({ early, when }) => early === true && readsBody(when),
    'sends the reply before the body has come, so "when" cannot look at the body',
  ],
  ["times", (reply) => usesOf(reply).least > usesOf(reply).most, "has a $min above its $max"],
  ["times", ({ times }) => typeof times === "object" && count(times, ["$min", "$max"]) === 0, "needs a $min or a $max"],
];

const replyChecks = [
  z.refine<object>((reply) => count(reply, BODIES) <= 1, 'has more than one of "json", "body" and "bodyBase64"'),
  z.refine<object>(
    (reply) =>
      !(reply as ScriptedReply).drop ||
      count(reply, [...BODIES, "status", "headers", "cutAfter", "chunks", "then"]) === 0,
    'has "drop", which sends nothing, and so can have no status, headers or body',
  ),
  z.superRefine<object>((given, context) => {
    const reply = given as ScriptedReply;
    const [key, , message] = MISTAKES.find(([key, isMade]) => reply[key] !== undefined && isMade(reply)) ?? [];
    if (key) context.addIssue({ code: "custom", path: [key], message });
    else if (cutsNothing(reply))
      context.addIssue({ code: "custom", message: 'has a "cutAfter" that would send the whole body' });
  }),
];

const sentShape = {
  status: optional(z.int().check(z.gte(200), z.lte(999)), "The default is 200."),
  headers: optional(headers, "Text by name. A list is sent as a line for each item."),
  json: optional(z.unknown(), "A body of JSON."),
  ...bodyShape,
  chunks: optional(
    z.array(z.union([z.string(), chunk])).check(z.minLength(1), z.maxLength(MOST_CHUNKS)),
    "A body in pieces that arrive apart.",
  ),
  chunkBytes: optional(whole(1), "Cuts the body into chunks of this many bytes."),
  // biome-ignore lint/suspicious/noThenProperty: a reply's key, and never a function
  then: optional(z.enum(["end", "hold", "drop"]), "What follows the body. hold keeps it open until the case ends."),
  delay: optional(seconds, "Seconds to wait before replying."),
  drop: optional(z.boolean(), "Close the connection without answering."),
  cutAfter: optional(whole(0), "Close the connection after this many bytes of the body."),
};
const early = optional(z.boolean(), "Reply as soon as the request's headers have come, with no 100 Continue.");

const times = z.union([whole(1), closed({ $min: z.optional(whole(0)), $max: z.optional(whole(1)) })]);

const replyFormat = closed({
  when: optional(patternFormat, "A pattern over the requests that may take this reply."),
  times: optional(times, "How often it must be used. The default is 1."),
  ...sentShape,
  early,
}).check(...replyChecks);

/** What a suite module's `reply` returns. */
export const computedReplyFormat: z.ZodMiniType<object> = closed(sentShape).check(...replyChecks);

const tls = z.union([z.boolean(), z.enum(BAD_CERTIFICATES)]);

export const scriptFormat: z.ZodMiniType<object> = closed({
  replies: optional(
    z.array(replyFormat),
    "What the server answers. A request takes the first that has a use left and fits it.",
  ),
  otherwise: optional(
    closed({ ...sentShape, early }).check(...replyChecks),
    "The reply to every further request. The default is a 500.",
  ),
  requests: optional(
    patternFormat,
    "A pattern over the list of requests. Unless it counts them, every reply must be used.",
  ),
  quiet: optional(seconds, "Seconds for which requests still count after the last answer. The default is 0.25."),
  tls: optional(tls, "Makes {{url}} https, under a good certificate or one that a client must refuse."),
  otherTls: optional(tls, "The same for {{otherUrl}}."),
});
