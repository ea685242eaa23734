import { closeSync, openSync, readFileSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { makeScratch } from "../../../subject/process/scratch.ts";
import { functionNameFor, type LineProbe, withProbes } from "../probes.ts";
import { type Mutant, mutatedText, type ParsedSource } from "../source.ts";
import type { Switching, SwitchSite } from "./sites.ts";

/** The position in which a process starts. A probe's is its index, and no probe has a negative one. */
export const LOADING = -1;
/** A position is padded to this, so that one write replaces it whole. */
const WIDTH = 10;

/** How often probes were reached, by index, while the switch was in one position. Those of one position add up. */
export type SiteTally = readonly [position: number, counts: Readonly<Record<number, number>>];

/** A probe for each of one file's mutants, which runs the mutant's code when the switch is at the probe's index. */
export const switchesFor = (mutants: readonly Mutant[]): LineProbe[] =>
  mutants.map((mutant, index) => {
    const { from, to, unless } = mutant.site as SwitchSite;
    const { name, language } = mutant.source;
    const changed = mutatedText(mutant).slice(from, to + mutant.replacement.length - (mutant.to - mutant.from));
    // Only the first at a site calls the switch's function, since that is slow.
    const isFirst = mutants.findIndex(({ site }) => site === mutant.site) === index;
    const test = isFirst ? undefined : language.switching?.isOn(functionNameFor(name), index);
    return { from, to, around: (call) => unless(test ?? call, changed) };
  });

/** A source with probes in it, and the files through which a process that runs it is steered and watched. */
export class Switches {
  readonly source: ParsedSource;
  readonly text: string;
  private readonly scratch = makeScratch();
  private readonly log = join(this.scratch.folder, "log");
  private readonly position: number;

  constructor(source: ParsedSource, probes: readonly LineProbe[]) {
    const [name, position] = [functionNameFor(source.name), join(this.scratch.folder, "position")];
    const code = (source.language.switching as Switching).definition(name, position, this.log);
    this.source = source;
    this.text = withProbes(source.text, probes, name, { at: source.definitionAt, code });
    this.position = openSync(position, "w");
    writeFileSync(this.log, "");
  }

  switchTo(position: number): void {
    writeSync(this.position, String(position).padEnd(WIDTH), 0);
  }

  /** Those of the last question may be missing, since they are written after its answers. */
  tallies(): SiteTally[] {
    const lines = readFileSync(this.log, "utf8").split("\n").slice(0, -1);
    return lines.map((line) => JSON.parse(line) as SiteTally);
  }

  close(): void {
    closeSync(this.position);
    this.scratch.remove();
  }
}
