// Nothing tells a case that was deleted from one of another suite, even of the same name, so only the user can say.
import { InvigilError } from "../../errors.ts";
import { quote } from "../../json/print.ts";
import type { Run } from "../../run/run.ts";
import { counted } from "../../text/visible.ts";
import type { StoredPin } from "../file.ts";
import { coverageOf, type Gap } from "../matching.ts";
import type { Revision } from "./revision.ts";

/** Throws if an update would take from these gaps a case that it has not seen pass. */
export function refuseUnmatched(
  gaps: readonly Gap[],
  pins: ReadonlyMap<string, StoredPin>,
  { dead }: Revision,
  { suite, results }: Run["report"],
): void {
  const unmatched = gaps.flatMap((gap) =>
    (dead.get(gap) ?? []).map((id) => ({ gap, id, why: "which matches no case of" })),
  );
  const covering = coverageOf(gaps);
  for (const { id, case: digest } of results.filter(({ verdict }) => verdict === "stale")) {
    if ((pins.get(id)?.case ?? digest) === digest) continue;
    for (const gap of covering(id))
      unmatched.push({ gap, id, why: "which was pinned as a different case from that of" });
  }
  const [first] = unmatched;
  if (first === undefined) return;
  const { gap, id, why } = first;
  const more = unmatched.length > 1 ? ` (and so for ${counted(unmatched.length - 1, "more id")})` : "";
  throw new InvigilError(
    `the gap ${quote(gap.id)} names ${quote(id)}, ${why} ${quote(suite.name)}${more}, so the gaps file is left as it is`,
    {
      place: gap.place?.(Math.max(0, gap.cases.indexOf(id))),
      hint:
        "If the file is another suite's, give this suite a gaps file of its own. " +
        "If a case was renamed, correct its id. If the cases were deleted or rewritten, add --drop-unmatched.",
    },
  );
}
