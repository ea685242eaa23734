import type { Case } from "../judge/case.ts";
import type { Result } from "../report/report.ts";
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
  cases: readonly Case[],
  { ask, plan, sink, ledger }: Asking,
): Promise<Case[]> {
  const first = new Set(cases.filter((testCase) => ids.has(testCase.id) && !plan.setAside(testCase)));
  const answered: Sink["answered"] = (testCase, ...rest) => {
    sink.answered(testCase, ...rest);
    // A run that has been cut short judges no more.
    if (!ledger.entries.has(testCase)) return;
    judged(ledger.results(new Map([[testCase, 0]]), false)[0] as Result, first.size);
  };
  if (first.size > 0) await ask(first, { answered });
  return cases.filter((testCase) => !first.has(testCase));
}
