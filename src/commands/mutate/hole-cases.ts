import { caseToWrite } from "../../explore/generated-cases.ts";
import { idFor } from "../../explore/inputs.ts";
import { groupBy } from "../../group-by.ts";
import type { Case } from "../../judge/case.ts";
import { clipped } from "../../text/visible.ts";
import type { Mutation } from "./mutate.ts";
import type { Mutant } from "./source.ts";

function describe({ source, start, from, to, replacement }: Mutant): string {
  const short = (code: string): string => clipped(code.replace(/\s+/g, " "), 60);
  return `${source.name}:${start.line}: ${short(source.text.slice(from, to))} → ${short(replacement)}`;
}

/** A case for each input that exposes a survivor, for a suite file in `folder`. Its oracles are the original's answers. */
export function holeCases({ results }: Mutation, errorNames: boolean, folder: string): Case[] {
  const holes = results.flatMap(({ mutant, hole }) => (hole ? { ...hole, change: describe(mutant) } : []));
  return Array.from(groupBy(holes, ({ testCase }) => idFor(testCase)).values(), (same) => {
    const [{ testCase, original }] = same;
    const description = `Kills ${same.map(({ change }) => change).join(" | ")}`;
    return caseToWrite(testCase, original, { description, errorNames, folder });
  });
}
