import * as z from "zod/mini";
import { LEVELS } from "../judge/level.ts";
import { VERDICTS } from "../judge/result.ts";
import { REPORT_FORMAT } from "./report.ts";

const text = z.optional(z.string());
const texts = z.optional(z.array(z.string()));
const count = z.int().check(z.gte(0));
const anything = z.optional(z.unknown());
const hex = (digits: number): z.ZodMiniString<string> =>
  z.string().check(z.regex(new RegExp(`^[0-9a-f]{${digits}}$`), `must be ${digits} hex digits`));

const answer = z.looseObject({
  value: anything,
  valueBase64: text,
  error: z.optional(z.looseObject({ name: text, message: text })),
  skip: text,
});

const oracle: z.ZodMiniType = z.looseObject({
  sameAs: text,
  differsFrom: text,
  anyOf: z.optional(z.array(z.lazy(() => oracle))),
  allOf: z.optional(z.array(z.lazy(() => oracle))),
});

const reason = z.enum(["mismatch", "skip", "fault", "crash", "timeout", "protocol", "not-run"]);

const failedParts = z.optional(
  z.array(
    z.looseObject({
      pointer: z.string(),
      expected: anything,
      actual: anything,
      raw: anything,
      length: z.optional(count),
      withheld: z.optional(z.literal(true)),
      moreParts: z.optional(count),
      moreDigest: z.optional(z.string()),
    }),
  ),
);

const headerValue = z.union([z.string(), z.looseObject({ dateIn: z.unknown() })]);

const reply = z.looseObject({
  status: z.optional(count),
  headers: z.optional(z.record(z.string(), z.union([headerValue, z.array(headerValue)]))),
  delay: anything,
  drop: z.optional(z.boolean()),
  cutAfter: z.optional(count),
  chunks: z.optional(count),
  chunkBytes: z.optional(count),
});

const request = z.looseObject({
  method: z.string(),
  path: z.string(),
  origin: text,
  reply: z.optional(z.nullable(count)),
  computed: z.optional(reply),
  nearest: z.optional(count),
});

const http = z.looseObject({
  requests: z.array(request),
  moreRequests: z.optional(count),
  replies: z.array(reply),
  otherwise: z.optional(reply),
  failedParts,
});

const evidence = {
  input: anything,
  inputBase64: text,
  now: text,
  expect: z.optional(oracle),
  tolerated: z.optional(z.literal(true)),
  answer: z.optional(answer),
  other: z.optional(answer),
  normalized: z.optional(
    z.looseObject({ expect: z.optional(oracle), answer: z.optional(answer), other: z.optional(answer) }),
  ),
  failedParts,
  fault: text,
  pointer: text,
  note: text,
};

export const resultFormat = z.looseObject({
  id: z.string(),
  case: hex(16),
  index: z.optional(count),
  level: z.optional(z.enum(LEVELS)),
  covers: texts,
  verdict: z.enum(VERDICTS),
  reason: z.optional(reason),
  gap: text,
  turn: z.optional(count),
  notReached: z.optional(count),
  restarts: z.optional(z.array(count)),
  ...evidence,
  compare: z.optional(z.looseObject({ ignore: texts, unordered: texts, ordered: texts })),
  answers: z.optional(z.array(answer)),
  otherTurns: z.optional(z.array(z.looseObject({ reason, turn: count, ...evidence }))),
  answerKeys: texts,
  http: z.optional(http),
});

/** Programs write reports, so the format is open: a later release may add members. */
export const reportFormat = z.looseObject({
  format: z.literal(REPORT_FORMAT),
  suite: z.looseObject({ name: z.string(), digest: hex(64), code: z.optional(hex(64)) }),
  subject: z.looseObject({ name: z.string(), version: text, features: texts }),
  requirements: z.optional(
    z.array(z.looseObject({ id: z.string(), level: z.enum(LEVELS), notTested: z.optional(z.literal(true)) })),
  ),
  selection: z.optional(
    z.looseObject({
      filter: texts,
      case: texts,
      tag: texts,
      exclude: texts,
      excludeTag: texts,
      shard: text,
      total: count,
      levels: z.optional(hex(64)),
    }),
  ),
  strict: z.optional(z.literal(true)),
  counts: z.looseObject({
    pass: count,
    fail: count,
    gap: count,
    stale: count,
    unclaimed: count,
    disabled: count,
    advisory: z.optional(count),
  }),
  gaps: z.optional(
    z.array(z.looseObject({ id: z.string(), reason: z.string(), link: text, flaky: z.optional(z.boolean()) })),
  ),
  results: z.array(resultFormat),
  problems: z.array(
    z.looseObject({ reason: z.enum(["crash", "timeout", "protocol", "not-run", "gaps"]), message: z.string() }),
  ),
  warnings: z.optional(z.array(z.looseObject({ reason: z.string(), message: z.string(), cases: texts }))),
  digest: hex(64),
});
