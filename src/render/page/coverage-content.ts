import { lazyMap } from "../../list.ts";
import { coverRequirements } from "../../report/coverage.ts";
import type { Suite } from "../../suite/suite.ts";
import type { View } from "../view.ts";
import { portablePlace } from "./content.ts";
import type { CoverageIndex } from "./data.ts";

/**
 * The requirements of one version of a suite, with an entry for each view. Without the suite they come from a whole
 * report, which lacks their texts. A partial one does not say what its other cases cite, so it gives none.
 */
export function coverageContentOf(
  key: string,
  views: readonly View[],
  suite: Suite | undefined = views.find((view) => view.loadedSuite)?.loadedSuite,
): CoverageIndex | undefined {
  const whole = views.find(({ report }) => report.requirements && report.selection === undefined)?.report;
  const requirements = suite
    ? suite.requirements
    : whole?.requirements?.map(({ id, level, notTested }) => ({ id, level, text: "", notTested: notTested && "" }));
  if (requirements === undefined) return undefined;
  const cases =
    suite?.cases.toCheck() ??
    lazyMap(whole?.results ?? [], ({ id, covers, verdict }) => ({
      id,
      covers,
      disabled: verdict === "disabled" ? "" : undefined,
    }));
  const covered = coverRequirements(
    requirements,
    cases,
    views.map(({ report }) => [report]),
  );
  return {
    key,
    requirements: covered.map(({ place, ...rest }) => ({ ...rest, place: place && portablePlace(place) })),
    specs: suite?.specs ?? [],
  };
}
