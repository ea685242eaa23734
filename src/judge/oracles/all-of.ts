import * as z from "zod/mini";
import type { Oracle } from "../oracle.ts";
import type { OracleKind } from "./kind.ts";

export const allOf: OracleKind<readonly Oracle[], "value" | "bytes" | "refusal"> = {
  help: "All of these oracles hold.",
  schema: ({ oracle }) => z.array(oracle).check(z.minLength(1)),
  accepts: ["value", "bytes", "refusal"],
  normalizes: "nothing",
  test: (parts, reply, { mismatchOf }) => parts.map((part) => mismatchOf(part, reply)).find(Boolean),
  describe: (parts, describePart) =>
    parts.map((part) => (part.anyOf ? `(${describePart(part)})` : describePart(part))).join(" and "),
  parts: (parts) => parts,
};
