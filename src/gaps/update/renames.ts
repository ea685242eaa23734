import { groupBy } from "../../group-by.ts";
import type { Case } from "../../judge/case.ts";
import { caseDigest } from "../../report/digests.ts";
import type { CaseIndex } from "../../suite/case-list.ts";
import { globFor, literalOf } from "../../text/glob.ts";
import { unmatchedGlobs } from "../../text/glob-set.ts";
import type { StoredPin } from "../file.ts";
import { type Gap, globsOf, lookAlikes } from "../matching.ts";
import { excuses, type GapFindings } from "./findings.ts";
import { UNEXPLAINED } from "./revision.ts";

/** The new id of each pinned case that has one. Its old id may now be another case's, as when numbered cases shift. */
export function pinnedRenames(pins: ReadonlyMap<string, StoredPin>, byId: CaseIndex): Map<string, string> {
  const renamed = new Map<string, string>();
  const displaced = [...pins.values()].filter((pin) => {
    const testCase = byId.get(pin.id);
    return testCase === undefined || caseDigest(testCase) !== pin.case;
  });
  if (displaced.length === 0) return renamed;
  const waiting = groupBy(displaced.reverse(), (pin) => pin.case);
  for (const id of byId.keys()) {
    const digest = caseDigest(byId.get(id) as Case);
    const pin = pins.get(id)?.case === digest ? undefined : waiting.get(digest)?.pop();
    if (pin) renamed.set(pin.id, id);
  }
  return renamed;
}

/**
 * Without a pin, a rename can only be guessed. That is done only where a user's reason would otherwise be lost, and there
 * is one way to read the run: one gap's only case has gone, and one case is newly failing in a way that the gap excuses.
 * Never for a flaky gap, under which a wrong guess would hide a regression from `diff` too.
 */
export function guessedRename(
  gaps: readonly Gap[],
  pins: ReadonlyMap<string, StoredPin>,
  { ids, failures }: GapFindings,
): { readonly gap: Gap; readonly from: string; readonly to: string } | undefined {
  const [failure] = failures;
  if (failure === undefined || failures.length > 1) return undefined;
  const dead = unmatchedGlobs(globsOf(gaps), ids);
  const [gap, ...others] = gaps.filter(({ cases }) => cases.some((glob) => dead.has(glob)));
  if (gap?.cases.length !== 1 || others.length > 0 || gap.reason === UNEXPLAINED || gap.flaky) return undefined;
  const glob = gap.cases[0] as string;
  const from = literalOf(glob);
  const isMisspelt = failure.reason === "mismatch" && lookAlikes([failure.id])(glob) !== undefined;
  const wasKnown = pins.has(failure.id) || gaps.some(({ cases }) => cases.includes(globFor(failure.id)));
  if (from === undefined || pins.has(from) || wasKnown || isMisspelt || !excuses(gap, failure)) return undefined;
  return { gap, from, to: failure.id };
}
