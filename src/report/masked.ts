import { withMasked } from "../judge/evidence/masked.ts";
import type { Result } from "../judge/result.ts";
import { lazyMap } from "../list.ts";
import type { SecretSource } from "../secrets/find.ts";
import { NO_SECRETS, secretsOf } from "../secrets/secrets.ts";
import type { Report } from "./report.ts";
import { seal } from "./seal.ts";

/** The members that hold only our own words. */
const OWN = new Set(["verdict", "reason", "case", "level"]);

/** A stored report as it may be shown: itself if it holds no secret, and else a masked copy with its own digest. */
export function maskedReport(
  report: Report,
  sources: readonly SecretSource[] = [],
  files: readonly string[] = [],
): Report {
  // A subject without a name was named after its command.
  const secrets = secretsOf([...sources, { command: report.subject.name.split(" ") }], files);
  if (secrets === NO_SECRETS) return report;
  const masked = (result: Result): Result =>
    withMasked(result, Object.keys(result).filter((name) => !OWN.has(name)) as (keyof Result)[], secrets);
  const head = withMasked(report, ["subject", "requirements", "selection", "gaps", "problems", "warnings"], secrets);
  if (head === report && report.results.every((result) => masked(result) === result)) return report;
  return seal({ ...head, results: lazyMap(report.results, masked) });
}
