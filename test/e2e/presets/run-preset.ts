import { join } from "node:path";
import { PROJECT, workspace } from "../../support/invigil.ts";

export const example = (name, ...args) => [process.execPath, join(PROJECT, "examples/presets", name), ...args];

export async function runPreset(preset, root, command, options = []) {
  const { invigil, json } = workspace();
  const run = await invigil(["run", preset, "--root", root, "--report", "report.json", ...options, "--", ...command]);
  if (run.status === 2) throw new Error(run.output);
  const report = json("report.json");
  return { ...run, ...report, failures: report.results.filter(({ verdict }) => verdict === "fail") };
}

export function tally(items, keyOf) {
  const counts = {};
  for (const item of items) counts[keyOf(item)] = (counts[keyOf(item)] ?? 0) + 1;
  return counts;
}
