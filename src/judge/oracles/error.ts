import * as z from "zod/mini";
import { type OracleKind, WRONG } from "./kind.ts";

export const error: OracleKind<string | true, "refusal"> = {
  help: "The subject refuses with this name; true is any refusal.",
  schema: ({ word }) => z.union([z.literal(true), word]),
  accepts: ["refusal"],
  test: (name, refusal) => (name === true || name === refusal.name ? undefined : WRONG),
  describe: (name) => (name === true ? "a refusal" : `the refusal ${name}`),
  examples: (name) => [{ type: "refusal", name: name === true ? undefined : name }],
  allowsOneAnswer: (name) => name !== true,
};
