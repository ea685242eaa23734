import * as z from "zod/mini";
import { closed, optional } from "../documents/check.ts";
import { printJson } from "../json/index.ts";
import { base64Format } from "../judge/oracles/value-base64.ts";
import type { ScriptedReply } from "../judge/script.ts";
import { TOKEN } from "../subject/http-message.ts";
import { patternFormat } from "./oracle-format.ts";

const headerValue = z
  .string()
  .check(z.regex(/^[\t -~\x80-\xff]*$/, "must be one line of Latin-1 text, which is all that a header can hold"));
const headers = z.record(z.string(), z.union([headerValue, z.array(headerValue)])).check(
  z.superRefine((given, context) => {
    const name = Object.keys(given).find((each) => !TOKEN.test(each));
    if (name !== undefined) context.addIssue({ code: "custom", path: [name], message: "cannot be a header's name" });
  }),
);

const seconds = z.number().check(z.gte(0), z.lte(86_400));

const count = (reply: object, keys: readonly string[]): number => keys.filter((key) => key in reply).length;
const BODIES = ["json", "body", "bodyBase64"];

/** Whether a reply with `cutAfter` is sure to arrive whole, so that its case would not test what it means to. */
function cutsNothing({ cutAfter, headers = {}, json, body = "", bodyBase64 }: ScriptedReply): boolean {
  if (
    cutAfter === undefined ||
    Object.keys(headers).some((name) => /^(?:content-length|transfer-encoding)$/i.test(name))
  )
    return false;
  if (bodyBase64 !== undefined) return cutAfter >= Buffer.byteLength(bodyBase64, "base64");
  const text = json === undefined ? body : printJson(json);
  return !text.includes("{{") && cutAfter >= Buffer.byteLength(text);
}

const replyFormat = closed({
  status: optional(z.int().check(z.gte(200), z.lte(999)), "The default is 200."),
  headers: optional(headers, "Text by name. A list is sent as a line for each item."),
  json: optional(z.unknown(), "A body of JSON."),
  body: optional(z.string(), "A body of text."),
  bodyBase64: optional(base64Format(), "A body of bytes."),
  delay: optional(seconds, "Seconds to wait before replying."),
  drop: optional(z.boolean(), "Close the connection without answering."),
  cutAfter: optional(z.int().check(z.gte(0)), "Close the connection after this many bytes of the body."),
}).check(
  z.refine((reply) => count(reply, BODIES) <= 1, 'has more than one of "json", "body" and "bodyBase64"'),
  z.refine(
    (reply) => !reply.drop || count(reply, [...BODIES, "status", "headers", "cutAfter"]) === 0,
    'has "drop", which sends nothing, and so can have only "delay" beside it',
  ),
  z.refine((reply) => !cutsNothing(reply as ScriptedReply), 'has a "cutAfter" that would send the whole body'),
);

export const scriptFormat: z.ZodMiniType<object> = closed({
  replies: optional(z.array(replyFormat), "What the server answers, request by request."),
  otherwise: optional(replyFormat, "The reply to every further request. The default is a 500."),
  requests: optional(
    patternFormat,
    "A pattern over the list of requests. Unless it counts them, every reply must be used.",
  ),
  quiet: optional(seconds, "Seconds for which requests still count after the last answer. The default is 0.25."),
});
