import * as z from "zod/mini";
import { firstDifference, type Json, printJson } from "../../json/index.ts";
import { mismatchAt, type OracleKind } from "./kind.ts";

export const value: OracleKind<Json> = {
  help: "The value equals this.",
  schema: () => z.unknown(),
  accepts: ["value"],
  normalizes: "argument",
  test: (expected, reply, { compare }) => mismatchAt(firstDifference(expected, reply.value, compare)),
  describe: (expected) => printJson(expected),
  examples: (expected) => [{ type: "value", value: expected }],
  allowsOneAnswer: (_, { numbers, tolerance, relativeTolerance, unordered, ignore, normalize, javascriptDates } = {}) =>
    numbers !== "double" &&
    (tolerance ?? relativeTolerance) === undefined &&
    !javascriptDates &&
    !unordered?.length &&
    !ignore?.length &&
    !normalize?.length,
  expectedValue: (expected) => expected,
};
