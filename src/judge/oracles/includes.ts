import * as z from "zod/mini";
import { firstOmission, type Json, printJson } from "../../json/index.ts";
import { mismatchAt, type OracleKind } from "./kind.ts";

export const includes: OracleKind<Json> = {
  help: "These members match, recursively through objects. Arrays match whole.",
  schema: () => z.unknown(),
  accepts: ["value"],
  normalizes: "argument",
  test: (part, reply, { compare }) => mismatchAt(firstOmission(part, reply.value, compare)),
  describe: (part) => `a value that includes ${printJson(part)}`,
  examples: (value) => [{ type: "value", value }],
  expectedValue: (part) => part,
};
