import type { MutantResult, Mutation } from "../../commands/mutate/mutate.ts";
import { type Json, toJson } from "../../json/index.ts";
import { bySource, describeResult, holeLines } from "./summary.ts";

function statusOf({ score }: MutantResult): string {
  if (score.status === "killed") return score.hangs ? "Timeout" : "Killed";
  if (score.status === "invalid") return score.stage === "build" ? "CompileError" : "RuntimeError";
  return score.status === "survived" ? "Survived" : "NoCoverage";
}

const killerOf = ({ score }: MutantResult): string | undefined =>
  score.status === "killed" ? score.by?.id : undefined;

function mutantData(result: MutantResult): object {
  const { mutant, hole } = result;
  const { id, operator, replacement, start, end } = mutant;
  const killer = killerOf(result);
  const details = hole ? holeLines(hole, Infinity).map((line) => line.join(": ")) : [];
  const { kind, input, inputBase64, now, turns } = hole?.testCase ?? {};
  return {
    id,
    mutatorName: operator,
    replacement,
    location: { start, end },
    status: statusOf(result),
    statusReason: [describeResult(result), ...details].join("; "),
    killedBy: killer === undefined ? undefined : [killer],
    hole: hole && { kind, input, inputBase64, now, turns },
  };
}

/** In Stryker's `mutation-testing-report-schema`. */
export function mutationData(mutation: Mutation): Json {
  const killers = new Set(mutation.results.flatMap((result) => killerOf(result) ?? []));
  const files = Array.from(bySource(mutation), ([{ name, language, text }, results]) => [
    name,
    { language: language.name, source: text, mutants: results.map(mutantData) },
  ]);
  return toJson({
    schemaVersion: "2",
    // The schema requires these. They only colour a viewer's scores, and are Stryker's defaults.
    thresholds: { high: 80, low: 60 },
    framework: { name: "Invigil" },
    config: { seed: mutation.seed },
    files: Object.fromEntries(files),
    testFiles: { [mutation.suite]: { tests: Array.from(killers, (id) => ({ id, name: id })) } },
  });
}
