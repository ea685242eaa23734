import { groupBy } from "../group-by.ts";
import { codeDiffers, type Report } from "./report.ts";

/** Groups reports that can be set side by side: the same cases, judged by the same code as far as the reports tell. */
export function bySuiteVersion<Item>(items: readonly Item[], reportOf: (item: Item) => Report): Item[][] {
  const codeOf = (item: Item): string | undefined => reportOf(item).suite.code;
  const bySuite = groupBy(items, (item) => reportOf(item).suite.digest + reportOf(item).suite.name);
  return [...bySuite.values()].flatMap((set) => {
    const code = set.map(codeOf).find((each) => each !== undefined);
    return set.some((item) => codeDiffers(code, codeOf(item))) ? [...groupBy(set, codeOf).values()] : [set];
  });
}
