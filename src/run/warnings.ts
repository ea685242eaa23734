import { equalityKey } from "../json/compare.ts";
import { withoutParts } from "../json/pointer-patterns.ts";
import { quote } from "../json/print.ts";
import type { Case } from "../judge/case.ts";
import type { Answer } from "../subject/answer.ts";

// What an uncaught error leaves on stderr, in Python, JavaScript or the JVM, and Ruby.
const STACK = /^Traceback \(most recent call last\)|^\s+at \S.*:\d+(?::\d+)?\)?$|^\S+\.rb:\d+:in /m;

/** Collects warnings about passes that may be accidental. */
export class RunWarnings {
  private readonly types = new Set<Answer["type"]>();
  private readonly uncaught = new Set<string>();
  private readonly flaky = new Set<string>();

  /** `earlier` is what the case gave in an earlier round. */
  observe({ id, compare }: Case, answers: readonly Answer[], earlier: readonly Answer[] | undefined): void {
    for (const answer of answers) {
      this.types.add(answer.type);
      if (answer.type === "refusal" && answer.detail !== undefined && STACK.test(answer.detail)) this.uncaught.add(id);
    }
    if (earlier && keyOf(earlier, compare) !== keyOf(answers, compare)) this.flaky.add(id);
  }

  /** `green` is whether no case has failed. */
  warnings(green: boolean): string[] {
    const { types, uncaught, flaky } = this;
    const warnings: string[] = [];
    if (!types.has("value") && !types.has("bytes")) {
      if (types.has("refusal")) {
        warnings.push("The subject never gave a value, so its refusals prove nothing: a broken program refuses too.");
      } else if (green) {
        warnings.push("The subject never gave a value or a refusal. Only its gaps keep this run green.");
      }
    }
    if (uncaught.size > 0) {
      warnings.push(
        `Exit status 1 counts as a refusal, but came with a stack trace, which suggests a bug, in ${some(uncaught)}.`,
      );
    }
    if (flaky.size > 0) warnings.push(`Answers differed from round to round in ${some(flaky)}.`);
    return warnings;
  }
}

const some = (ids: ReadonlySet<string>): string =>
  `${ids.size} of the cases: ${[...ids].sort().slice(0, 5).map(quote).join(", ")}`;

/** A key for comparing answers between rounds. It leaves out messages and ignored parts, which may differ. */
function keyOf(answers: readonly Answer[], compare: Case["compare"]): string {
  return answers
    .map((answer) =>
      answer.type === "value"
        ? equalityKey(withoutParts(answer.value, compare?.ignore))
        : JSON.stringify({ ...answer, detail: 0, message: 0 }),
    )
    .join();
}
