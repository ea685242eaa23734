import type { Case } from "../judge/case.ts";
import type { Result } from "../judge/result.ts";
import type { List } from "../list.ts";
import type { Executor, Sink } from "./executor.ts";
import type { Ledger } from "./ledger.ts";

export interface FirstCases {
  readonly ids: ReadonlySet<string>;
  /** `total` is how many of the ids are asked. */
  judged(result: Result, total: number): void;
}

type Asking = Pick<Executor, "ask" | "plan"> & { readonly sink: Sink; readonly ledger: Ledger };

/** Asks these cases by themselves, so that no other can delay their verdicts. Returns the rest. */
export async function askFirst(
  { ids, judged }: FirstCases,
  cases: List<Case>,
  { ask, plan, sink, ledger }: Asking,
): Promise<List<Case>> {
  const isFirst = (testCase: Case): boolean => ids.has(testCase.id) && !plan.setAside(testCase);
  const first = cases.filter(isFirst);
  const answered: Sink["answered"] = (testCase, attempt) => {
    sink.answered(testCase, attempt);
    // A run that has been cut short judges no more.
    if (ledger.outcomeOf(testCase)) judged(ledger.resultOf(testCase), first.length);
  };
  if (first.length > 0) await ask(first, { answered });
  return cases.filter((testCase) => !isFirst(testCase));
}
