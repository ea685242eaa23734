import { groupBy } from "../../group-by.ts";
import type { Case } from "../../judge/case.ts";
import { caseDigest } from "../../report/digests.ts";
import type { CaseIndex } from "../../suite/case-list.ts";
import type { StoredPin } from "../file.ts";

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
