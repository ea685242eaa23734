import { equalityKey } from "../json/compare.ts";
import { quote } from "../json/print.ts";
import type { Answer } from "../subject/answer.ts";

// What an uncaught error leaves on stderr, in Python, JavaScript or the JVM, and Ruby.
const STACK = /^Traceback \(most recent call last\)|^\s+at \S.*:\d+(?::\d+)?\)?$|^\S+\.rb:\d+:in /m;

/** Watches a run's answers for what changes no verdict, and yet makes the verdicts worth less. */
export class RunWarnings {
  private readonly types = new Set<Answer["type"]>();
  private readonly uncaught = new Set<string>();
  private readonly unsteady = new Set<string>();

  /** `earlier` is what the case gave in an earlier round. */
  observe(id: string, answers: readonly Answer[], earlier: readonly Answer[] | undefined): void {
    for (const answer of answers) {
      this.types.add(answer.type);
      if (answer.type === "refusal" && answer.detail !== undefined && STACK.test(answer.detail)) this.uncaught.add(id);
    }
    if (earlier && gistOf(earlier) !== gistOf(answers)) this.unsteady.add(id);
  }

  /** `green` is whether no case has failed. */
  warnings(green: boolean): string[] {
    const { types, uncaught, unsteady } = this;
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
        `Exit status 1 counts as a refusal, but came with a stack trace, as a bug's would, in ${some(uncaught)}.`,
      );
    }
    if (unsteady.size > 0) warnings.push(`Answers differed from round to round in ${some(unsteady)}.`);
    return warnings;
  }
}

const some = (ids: ReadonlySet<string>): string =>
  `${ids.size} of the cases: ${[...ids].sort().slice(0, 5).map(quote).join(", ")}`;

/** What answers come to, without the messages that may differ freely. */
function gistOf(answers: readonly Answer[]): string {
  return answers
    .map((answer) =>
      answer.type === "value" ? equalityKey(answer.value) : JSON.stringify({ ...answer, detail: 0, message: 0 }),
    )
    .join();
}
