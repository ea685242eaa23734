import { type Json, printJson } from "../../json/index.ts";

import { patternFailures } from "../patterns/match.ts";
import { ANY } from "../patterns/syntax.ts";
import { mismatchAt, type OracleKind } from "./kind.ts";

export const matches: OracleKind<Json> = {
  help: "The value matches this pattern.",
  schema: ({ pattern }) => pattern,
  accepts: ["value"],
  test: (pattern, reply, context) => mismatchAt(matches.failures?.(pattern, reply, context)[0]),
  describe: (pattern) => `a value that matches ${printJson(pattern)}`,
  patternOver: () => ANY,
  failures: (pattern, { value, shape }, { compare, variables, raw }) =>
    patternFailures(pattern, value, { compare, variables, raw, shape }),
};
