import * as z from "zod/mini";
import { base64Of, bytesAnswer } from "../../subject/answer.ts";
import { describeBytes, isBase64 } from "../../text/bytes.ts";
import { type OracleKind, WRONG } from "./kind.ts";

/** @internal */
export const base64Format = (): z.ZodMiniString<string> =>
  z.string().check(z.refine(isBase64, "must be standard Base64 with padding"));

export const valueBase64: OracleKind<string, "value" | "bytes"> = {
  help: "The value is these bytes.",
  schema: base64Format,
  accepts: ["value", "bytes"],
  normalizes: "nothing",
  test: (base64, reply) => (base64Of(reply) === base64 ? undefined : WRONG),
  describe: describeBytes,
  examples: (base64) => [bytesAnswer(Buffer.from(base64, "base64"))],
  allowsOneAnswer: () => true,
  expectedBase64: (base64) => base64,
};
