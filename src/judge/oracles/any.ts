import * as z from "zod/mini";
import type { OracleKind } from "./kind.ts";

export const any: OracleKind<true, "value" | "bytes" | "refusal"> = {
  help: "There is a value or a refusal.",
  schema: () => z.literal(true),
  accepts: ["value", "bytes", "refusal"],
  test: () => undefined,
  describe: () => "any value or refusal",
};
