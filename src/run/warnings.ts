import { canonicalJson, equalityKey, type Json, withoutParts } from "../json/index.ts";
import { type Case, turnsOf } from "../judge/case.ts";
import type { Attempt } from "../judge/failures.ts";
import { normalizedOrRaw } from "../judge/normalizers/normalize.ts";
import { patternsIn } from "../judge/oracle.ts";
import type { Outcome } from "../judge/result.ts";
import { type Observations, someCases } from "../report/warnings.ts";
import { type Answer, isSuccess } from "../subject/answer.ts";

type EarlierRound = { readonly outcome: Outcome; readonly answers: readonly Answer[] };

/** Collects warnings about passes that may be accidental. */
export class RunWarnings {
  private readonly types = new Set<Answer["type"]>();
  private hasSucceeded = false;
  private readonly flaky = new Set<string>();

  /** `earlier` is what the case gave in an earlier round. */
  observe(testCase: Case, { answers, observed }: Attempt, outcome: Outcome, earlier: EarlierRound | undefined): void {
    for (const answer of answers) {
      this.types.add(answer.type);
      this.hasSucceeded ||= isSuccess(answer);
    }
    if (earlier === undefined) return;
    // Addresses and saved values differ from round to round, and so may whatever a pattern leaves free.
    const isFree = observed || turnsOf(testCase).some(({ expect }) => patternsIn(expect).length > 0);
    const differs = isFree
      ? (earlier.outcome.reason === undefined) !== (outcome.reason === undefined)
      : keyOf(earlier.answers, testCase.compare) !== keyOf(answers, testCase.compare);
    if (differs) this.flaky.add(testCase.id);
  }

  observations(): Observations {
    const { types, hasSucceeded } = this;
    const [onlyRefused, onlyFailed] = [types.has("refusal") && !hasSucceeded, types.has("value") && !hasSucceeded];
    return { onlyRefused, onlyFailed };
  }

  /** Which answers differ is a matter of chance, so this stays out of the report. */
  unstable(): string[] {
    return this.flaky.size > 0 ? [`Answers differed from round to round in ${someCases([...this.flaky])}.`] : [];
  }
}

/** A key for comparing answers between rounds. It leaves out messages and ignored parts, which may differ. */
function keyOf(answers: readonly Answer[], compare: Case["compare"]): string {
  return answers
    .map((answer) =>
      answer.type === "value"
        ? equalityKey(withoutParts(normalizedOrRaw(answer.value, compare), compare?.ignore))
        : canonicalJson({ ...answer, detail: 0, message: 0, data: 0 } as Json),
    )
    .join();
}
