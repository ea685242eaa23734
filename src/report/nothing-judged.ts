import { InvigilError } from "../errors.ts";
import { quote } from "../json/print.ts";
import type { Result } from "../judge/result.ts";
import type { List } from "../list.ts";
import { judgesNothing } from "./report.ts";

/** Throws if the subject skipped every case that it was asked. Its gaps alone must not make a run green. */
export function requireJudged(results: List<Result>): void {
  if (!judgesNothing(results)) return;
  const skipped = results.find(({ gap }) => gap !== undefined);
  throw new InvigilError("nothing was judged: the subject skipped every case that it was asked", {
    hint: skipped && `It skipped the case ${quote(skipped.id)} under the gap ${quote(skipped.gap as string)}.`,
  });
}
