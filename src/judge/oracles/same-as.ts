import { firstDifference, quote } from "../../json/index.ts";
import { base64Of, isValue } from "../../subject/answer.ts";
import { type Mismatch, mismatchAt, type OracleKind, WRONG } from "./kind.ts";

export const NO_OTHER_VALUE: Mismatch = { message: "The other case gave no value." };

export const sameAs: OracleKind<string, "value" | "bytes"> = {
  help: "This case and the named one give equal values.",
  schema: ({ word }) => word,
  accepts: ["value", "bytes"],
  test(id, reply, { answerOf, compare }) {
    const other = answerOf(id);
    if (!isValue(other)) return NO_OTHER_VALUE;
    if (other.type === "value" && reply.type === "value")
      return mismatchAt(firstDifference(other.value, reply.value, compare));
    return base64Of(other) === base64Of(reply) ? undefined : WRONG;
  },
  describe: (id) => `the same value as case ${quote(id)}`,
  references: (id) => [id],
  expectedValue: (_, other) => other,
  expectedBase64: (_, other) => other,
};
