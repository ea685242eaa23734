import { quote } from "../../json/index.ts";
import { isValue } from "../../subject/answer.ts";
import type { OracleKind } from "./kind.ts";
import { NO_OTHER_VALUE, sameAs } from "./same-as.ts";

export const differsFrom: OracleKind<string, "value" | "bytes"> = {
  help: "This case and the named one give values that differ.",
  schema: ({ word }) => word,
  accepts: ["value", "bytes"],
  test(id, reply, context) {
    if (!isValue(context.answerOf(id))) return NO_OTHER_VALUE;
    return sameAs.test(id, reply, context) ? undefined : { message: "Both cases gave the same value." };
  },
  describe: (id) => `another value than case ${quote(id)}`,
  references: (id) => [id],
};
