import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeScratch } from "../../subject/process/scratch.ts";
import type { Baseline } from "./baseline.ts";
import { functionNameFor, type LineProbe, withProbes } from "./probes.ts";
import { score } from "./score.ts";
import type { Mutant, ParsedSource } from "./source.ts";
import type { SubjectCopy } from "./subject-copy.ts";

/**
 * Those of a file's mutants whose code no case runs, or undefined if that cannot be shown. One run notes the code that is
 * reached. Its notes may be incomplete, so a second run must pass while all the other code hangs.
 */
export async function findUncovered(
  baseline: Baseline,
  copy: SubjectCopy,
  source: ParsedSource,
  mutants: readonly Mutant[],
): Promise<Mutant[] | undefined> {
  const { probing } = source.language;
  const probes = [...new Set(mutants.flatMap(({ probe }) => probe ?? []))];
  if (!probing || probes.length === 0) return [];
  const name = functionNameFor(source.name);
  const passesWith = async (chosen: readonly LineProbe[], code: string): Promise<boolean> => {
    const text = withProbes(source.text, chosen, name, { at: source.definitionAt, code });
    return (await score(baseline, copy, [source, text])).status === "survived";
  };
  const scratch = makeScratch();
  try {
    const log = join(scratch.folder, "reached");
    writeFileSync(log, "");
    if (!(await passesWith(probes, probing.logging(name, log)))) return undefined;
    const reached = new Set(readFileSync(log, "utf8").split("\n"));
    const unreached = probes.filter((_, at) => !reached.has(String(at)));
    if (unreached.length > 0 && !(await passesWith(unreached, probing.hanging(name)))) return undefined;
    return mutants.filter(({ probe }) => probe && unreached.includes(probe));
  } finally {
    scratch.remove();
  }
}
