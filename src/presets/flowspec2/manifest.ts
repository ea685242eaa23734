import * as z from "zod/mini";
import { isObject, type Json, type JsonObject } from "../../suite/module-api.ts";
import { CTK_CORPUS_FORMAT, CTK_VERSION } from "./ctk-case.ts";

const closed = <Shape extends z.core.$ZodLooseShape>(shape: Shape): z.ZodMiniObject<Shape, z.core.$strict> =>
  z.strictObject(shape, {
    error: ({ code }) => (code === "unrecognized_keys" ? `Known here: ${Object.keys(shape).join(", ")}.` : undefined),
  });
const matching = (pattern: RegExp, rule: string): z.ZodMiniString<string> => z.string().check(z.regex(pattern, rule));

const text = z.string().check(z.minLength(1));
const digest = matching(/^[0-9a-f]{64}$/, "must be a SHA-256 digest in lower-case hex");
const anything = z.custom<Json>((value) => value !== undefined, "is required");
export const object = z.custom<JsonObject>(isObject, "must be a map");
// The CTK's pattern is Python's, where `$` also matches before a final line feed.
const pointer = matching(/^(?:|\/[^\n]*\n?)$/, 'must be empty or start with "/", and lie on one line');

export const compilation = z.enum(["not_requested", "skipped", "succeeded", "failed"]);
export const severity = z.enum(["warning", "error"]);

const source = closed({
  path: text,
  pointer,
  mutations: z.optional(
    z.array(closed({ path: matching(/^\/[^\n]/, 'must be "/" and a name or index'), replacement: anything })),
  ),
});

const ir = closed({
  ir_format: text,
  flow: text,
  version: text,
  source_digest: digest,
  profile_digest: z.optional(digest),
  dependency_digest: digest,
  digest,
  canonical_document_digest: digest,
  canonical_ir_digest: z.optional(digest),
  canonical_execution_ir_digest: digest,
});

const entry = closed({
  identifier: matching(
    /^[a-z0-9][a-z0-9_-]*$/,
    'must be lower-case letters and digits, with "_" or "-" after the first',
  ),
  source,
  expected: closed({
    compilation,
    diagnostics: z.array(closed({ code: text, severity, path: pointer })),
    ir: z.optional(ir),
  }),
  turns: z.optional(z.array(closed({ payload: object, expected_trace: object }))),
});

/** Checked first, since the rest means nothing in a file of another format. */
export const heading = z.object({ format: z.literal(CTK_CORPUS_FORMAT), version: z.literal(CTK_VERSION) });

/** A corpus's manifest: its closed shape, and the rules that hold between its parts. */
export const manifest = closed({
  ...heading.shape,
  cases: z.array(entry).check(z.minLength(1)),
}).check(
  z.superRefine(({ cases }, context) => {
    const seen = new Set<string>();
    for (const [at, { identifier, expected, turns = [] }] of cases.entries()) {
      const refuse = (message: string, ...path: string[]): void =>
        context.addIssue({ code: "custom", message, path: ["cases", at, ...path] });
      if (seen.has(identifier)) refuse(`must be unique, and an earlier case is also "${identifier}"`, "identifier");
      seen.add(identifier);
      if (expected.compilation === "succeeded") continue;
      const why = `is only for a flow that compiles, and the expected compilation is "${expected.compilation}"`;
      if (turns.length > 0) refuse(why, "turns");
      if (expected.ir) refuse(why, "expected", "ir");
    }
  }),
);

export type FlowSource = z.infer<typeof source>;
