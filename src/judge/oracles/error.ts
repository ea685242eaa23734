import * as z from "zod/mini";
import { isObject, type JsonObject, printJson } from "../../json/index.ts";
import { patternFailures, withoutPointers } from "../patterns/match.ts";
import { ANY, type Shape } from "../patterns/syntax.ts";
import { fillText } from "../patterns/variables.ts";
import { mismatchIn, type OracleKind, WRONG } from "./kind.ts";

const REFUSAL: Shape = { members: { name: ANY, message: ANY, data: ANY } };

export const error: OracleKind<string | true | JsonObject, "refusal"> = {
  help: "The subject refuses with this name; true is any refusal. A map is a pattern over name, message and data.",
  schema: ({ word, pattern }) => z.union([z.literal(true), word, z.record(z.string(), pattern)]),
  accepts: ["refusal"],
  test(expected, refusal, context) {
    if (isObject(expected)) return mismatchIn(error.failures?.(expected, refusal, context));
    return expected === true || expected === refusal.name ? undefined : WRONG;
  },
  describe(expected) {
    if (isObject(expected)) return `a refusal that matches ${printJson(expected)}`;
    return expected === true ? "a refusal" : `the refusal ${expected}`;
  },
  examples: (name) => (isObject(name) ? [] : [{ type: "refusal", name: name === true ? undefined : name }]),
  allowsOneAnswer: (name) => typeof name === "string",
  fill: (name, variables) => (typeof name === "string" ? fillText(name, variables) : name),
  patternOver: (expected) => (isObject(expected) ? REFUSAL : undefined),
  failures(pattern, { name, message, data }, { compare, variables }) {
    const members = Object.entries({ name, message, data }).filter(([, member]) => member !== undefined);
    const refusal = Object.fromEntries(members) as JsonObject;
    return patternFailures(pattern, refusal, { compare: withoutPointers(compare), variables });
  },
};
