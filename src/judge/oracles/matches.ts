import { type Json, printJson } from "../../json/index.ts";

import { patternFailures } from "../patterns/match.ts";
import { ANY } from "../patterns/syntax.ts";
import { mismatchIn, type OracleKind } from "./kind.ts";

export const matches: OracleKind<Json, "value" | "bytes"> = {
  help: "The value matches this pattern.",
  schema: ({ pattern }) => pattern,
  accepts: ["value", "bytes"],
  test: (pattern, reply, context) => mismatchIn(matches.failures?.(pattern, reply, context)),
  describe: (pattern) => `a value that matches ${printJson(pattern)}`,
  patternOver: () => ANY,
  failures: (pattern, reply, { compare, variables, raw }) =>
    reply.type === "bytes"
      ? patternFailures(pattern, { base64: reply.base64 }, { variables, shape: { bytes: "only" } })
      : patternFailures(pattern, reply.value, { compare, variables, raw, shape: reply.shape }),
};
