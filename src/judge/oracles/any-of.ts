import * as z from "zod/mini";
import type { Oracle } from "../oracle.ts";
import { type OracleKind, WRONG } from "./kind.ts";

export const anyOf: OracleKind<readonly Oracle[], "value" | "bytes" | "refusal"> = {
  help: "One of these oracles holds.",
  schema: ({ oracle }) => z.array(oracle).check(z.minLength(1)),
  accepts: ["value", "bytes", "refusal"],
  normalizes: "nothing",
  test: (choices, reply, { mismatchOf }) => (choices.some((each) => !mismatchOf(each, reply)) ? undefined : WRONG),
  describe: (choices, describePart) => choices.map(describePart).join(" or "),
  parts: (choices) => choices,
};
