import * as z from "zod/mini";
import { type Answer, type Json, type JsonObject, type Path, printPointer } from "../../suite/module-api.ts";
import { compilation, object, severity } from "./manifest.ts";
import { pythonDigest, unwritable } from "./python-json.ts";

const check = z
  .object({
    valid: z.boolean(),
    compilation,
    diagnostics: z.array(z.object({ code: z.string(), severity, path: z.string(), message: z.string() })),
  })
  .check(
    z.refine(({ valid, diagnostics }) => valid !== diagnostics.some((found) => found.severity === "error"), {
      path: ["valid"],
    }),
  );

const identity = z.object({
  ir_format: z.string(),
  flow: z.string(),
  version: z.string(),
  source_digest: z.string(),
  profile_digest: z.string(),
  dependency_digest: z.string(),
  digest: z.string(),
});

const uncompiled = z.object({ check });
const compiled = z.object({ check, ir: z.extend(identity, { document: object }) });
const unbuilt = z.object({ check, ir_error: z.object({ name: z.string(), message: z.string() }) });

export type FlowCheck = z.infer<typeof check>;

/** What the CTK would have seen of an engine that gave these answers. */
export interface CtkObservation {
  /** Absent if the opening gave nothing that can be judged. */
  readonly check?: FlowCheck;
  /** The IR's identity, its digests, and the IR itself as `canonical_ir`. */
  readonly ir?: JsonObject;
  /** Empty unless every turn gave a trace. */
  readonly traces: readonly Json[];
  /** What cut the case short, as "Name: message". */
  readonly stop?: { readonly turn: number; readonly cause: string };
}

export function observe(answers: readonly Answer[], turnCount: number): CtkObservation {
  const opening = valueIn(answers[0]);
  if ("cause" in opening) return { traces: [], stop: { turn: 0, cause: opening.cause } };
  const value = opening.value as Partial<z.infer<typeof unbuilt> & { ir: JsonObject }> | null;
  const form = value?.check?.compilation !== "succeeded" ? uncompiled : value.ir_error ? unbuilt : compiled;
  const [issue] = z.safeParse(form, value).error?.issues ?? [];
  if (issue) return { traces: [], stop: { turn: 0, cause: malformed(issue.path as Path, "a missing or wrong part") } };

  const { check, ir, ir_error: error } = value as Required<NonNullable<typeof value>>;
  if (form === uncompiled) return { check, traces: [] };
  if (form === unbuilt) return { check, traces: [], stop: { turn: 0, cause: `${error.name}: ${error.message}` } };

  const seen = { check, ir: describeIr(ir) };
  const traces: Json[] = [];
  for (let turn = 1; turn <= turnCount; turn++) {
    const trace = valueIn(answers[turn]);
    if ("cause" in trace) return { ...seen, traces: [], stop: { turn, cause: trace.cause } };
    traces.push(trace.value);
  }
  return { ...seen, traces };
}

/** The three `canonical_` digests are worked out here, so an engine cannot claim them for an IR that it lacks. */
export function describeIr(ir: JsonObject): JsonObject {
  const { profile_digest: _, ...execution } = ir;
  return {
    ...z.parse(identity, ir),
    canonical_document_digest: pythonDigest(ir.document as Json),
    canonical_ir_digest: pythonDigest(ir),
    canonical_execution_ir_digest: pythonDigest(execution),
    canonical_ir: ir,
  };
}

function valueIn(answer: Answer | undefined): { value: Json } | { cause: string } {
  if (answer?.type === "value") {
    const invalid = unwritable(answer.value);
    return invalid ? { cause: malformed(invalid.path, invalid.cause) } : { value: answer.value };
  }
  if (answer?.type === "refusal") return { cause: `${answer.name ?? "Error"}: ${answer.message ?? ""}`.toWellFormed() };
  if (answer?.type === "bytes") return { cause: malformed([], "bytes") };
  // A breakdown's detail differs between machines, and so stays out of every report.
  return { cause: `NoAnswer: ${answer?.type === "breakdown" ? answer.reason : (answer?.type ?? "not-run")}` };
}

const malformed = (path: Path, what: string): string =>
  `MalformedAnswer: ${what} at "${printPointer(path).toWellFormed()}"`;
