// What a subject said, without its secrets, for showing. Judging uses the true values.

import { InvigilError, isInvigilError, printPlace } from "../../errors.ts";
import type { Json } from "../../json/index.ts";
import type { Secrets } from "../../secrets/secrets.ts";
import type { Answer } from "../../subject/answer.ts";
import type { Findings } from "../../subject/subject.ts";
import type { Case, Turn } from "../case.ts";
import type { ObservedRequest } from "../script.ts";

/** The names of its own members stay, as does any member that is not data. */
export function withMasked<T extends object>(record: T, names: readonly (keyof T & string)[], secrets: Secrets): T {
  let result = record;
  for (const name of names) {
    const given = record[name] as Json | undefined;
    if (given === undefined) continue;
    const masked = /base64$/i.test(name) ? secrets.base64(given as string) : secrets.value(given);
    if (masked !== given) result = { ...result, [name]: masked };
  }
  return result;
}

export function maskedAnswer(answer: Answer, secrets: Secrets): Answer {
  if (answer.type === "value") return withMasked(answer, ["value", "forPatterns", "failure"], secrets);
  if (answer.type === "bytes") return withMasked(answer, ["base64"], secrets);
  if (answer.type === "skip") return withMasked(answer, ["gap"], secrets);
  if (answer.type === "refusal") return withMasked(answer, ["name", "message", "data", "detail"], secrets);
  return withMasked(answer, ["detail"], secrets);
}

export const maskedRequest = (request: ObservedRequest, secrets: Secrets): ObservedRequest =>
  withMasked(request, Object.keys(request).filter((name) => name !== "waited") as (keyof ObservedRequest)[], secrets);

/** A module may have put a secret of the environment into a case. */
export const maskedTurn = <T extends Turn>(turn: T, secrets: Secrets): T =>
  withMasked(turn, ["input", "inputBase64", "expect", "tolerate"], secrets);

export function maskedCase(testCase: Case, secrets: Secrets): Case {
  const masked = withMasked(maskedTurn(testCase, secrets), ["description", "http", "data"], secrets);
  const turns = testCase.turns?.map((turn) => maskedTurn(turn, secrets));
  return turns?.some((turn, at) => turn !== testCase.turns?.[at]) ? { ...masked, turns } : masked;
}

export const maskedFindings = ({ problems, warnings }: Findings, secrets: Secrets): Findings => ({
  problems: problems.map((problem) => withMasked(problem, ["message", "detail"], secrets)),
  warnings: warnings.map(secrets.text),
});

export function maskedError(error: unknown, secrets: Secrets): unknown {
  if (!isInvigilError(error)) return error;
  const { place, message, hint } = error;
  if (secrets.text(message) === message && secrets.text(hint ?? "") === (hint ?? "")) return error;
  const cause = place ? message.slice(printPlace(place).length).trimStart() : message;
  return new InvigilError(secrets.text(cause), { place, hint: hint && secrets.text(hint) });
}
