import { type Answer, type Dialect, type JsonObject, printJson, type Request } from "../../suite/module-api.ts";
import { checkResult, valueExcerpt } from "./results.ts";

/** Version 1 of Funora's runner protocol. `files` are all that the participant finds in FUNORA_SPEC_DIR. */
export const dialectFor = (files: Readonly<Record<string, string>>): Dialect => ({
  files,
  env: (folder) => ({ FUNORA_SPEC_DIR: folder }),
  encode,
  decode,
});

/** The id is the runner's counter, and there is no `why`: a vector's name and comment often state its answer. */
function encode(id: number, { kind, input }: Request): JsonObject {
  const { control: _, ...fields } = input as JsonObject;
  return { id: String(id), kind, ...fields };
}

function decode({ id: _, outcome, detail, ...rest }: JsonObject, { kind, input }: Request): Answer {
  // A participant that prints one record type for every kind gives null for the fields that it does not use.
  const fields = Object.fromEntries(Object.entries(rest).filter(([, value]) => value !== null));
  if (outcome === "skip") {
    checkResult(outcome, kind, fields);
    return { type: "skip", gap: (fields.not_implemented ?? "") as string };
  }
  if (outcome !== "pass" && outcome !== "fail")
    throw new Error(`The answer's outcome is ${valueExcerpt(outcome ?? null)}, not pass, fail or skip.`);
  // The protocol has no word for "accepted" in a case that asks for a refusal. The Python package says `fail`.
  if ((input as JsonObject).control)
    return { type: "value", value: (outcome === "pass" && fields.value) || "accepted" };
  if (outcome === "fail") {
    const text = typeof detail === "string" ? detail : printJson(detail ?? null);
    return { type: "breakdown", reason: "fault", detail: text };
  }
  checkResult(outcome, kind, fields);
  if (kind.endsWith("_refuses")) return { type: "refusal", name: fields.value as string };
  return { type: "value", value: fields.value ?? fields.steps ?? fields.decisions ?? fields };
}
