import * as z from "zod/mini";
import { type Json, printJson } from "../../json/index.ts";
import { type OracleKind, WRONG } from "./kind.ts";

/** An oracle for the suite's own `judge`. The built-in judge never passes it. */
export const custom: OracleKind<Json> = {
  help: "For a suite module's own judge.",
  schema: () => z.unknown(),
  accepts: ["value"],
  test: () => WRONG,
  describe: (data) => printJson(data),
  prepare: async (_, { hasJudge }) =>
    hasJudge ? undefined : 'has a "custom" oracle, and the suite has no judge to read it',
  examples: (value) => [{ type: "value", value }],
};
