import type { Case } from "../../judge/case.ts";
import { maskedAnswer, maskedCase } from "../../judge/evidence/masked.ts";
import type { Secrets } from "../../secrets/secrets.ts";
import type { Cause, CauseSource } from "./causes.ts";
import type { Minimal } from "./minimise.ts";

/** A cause as it may be shown and written. The subjects were compared on their true answers. */
export function maskedCause(cause: Cause, secrets: Secrets): Cause {
  const withCase = <T extends { readonly testCase: Case }>(each: T): T => ({
    ...each,
    testCase: maskedCase(each.testCase, secrets),
  });
  const masked = (minimal: Minimal): Minimal => {
    const groups = minimal.split.groups.map((group) => ({
      ...group,
      answers: group.answers.map((answer) => maskedAnswer(answer, secrets)),
    }));
    return { ...withCase(minimal), split: { ...minimal.split, groups } };
  };
  const [simplest, ...others] = cause.minimal;
  return {
    ...cause,
    source: cause.source && maskedSource(withCase(cause.source), secrets),
    minimal: [masked(simplest), ...others.map(masked)],
  };
}

/** A member's name may be a secret, and so may a refusal's. */
function maskedSource({ difference, other, ...source }: CauseSource, { text }: Secrets): CauseSource {
  const path = difference.path.map((step) => (typeof step === "string" ? text(step) : step));
  const seen = other?.seen.map(({ at, gives, others }) => ({
    at: at && text(at),
    gives: text(gives),
    others: text(others),
  }));
  return {
    ...source,
    difference: { ...difference, path, at: text(difference.at) },
    other: other && seen && { ...other, seen },
  };
}
