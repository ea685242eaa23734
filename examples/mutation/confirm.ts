// Checks what `mutate` reported, with none of its code: it plants each mutant again, from the JSON report.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { MutantResult, MutationTestResult, Position } from "mutation-testing-report-schema";

export interface Hole {
  readonly file: string;
  readonly line: number;
  readonly original: string;
  readonly mutated: string;
  readonly input: string | undefined;
}

export function holesIn({ files }: MutationTestResult): Hole[] {
  return Object.entries(files).flatMap(([file, { source, mutants }]) => {
    const lines = source.split(/(?<=\n)/);
    const offsetOf = ({ line, column }: Position): number => lines.slice(0, line - 1).join("").length + column - 1;
    return mutants.flatMap(({ location, replacement, hole }: MutantResult & { hole?: { input?: string } }) => {
      const mutated = source.slice(0, offsetOf(location.start)) + replacement + source.slice(offsetOf(location.end));
      return hole ? { file, line: location.start.line, original: source, mutated, input: hole.input } : [];
    });
  });
}

/** At most `count` items, from all over the list. */
export const spreadOver = <Item>(items: readonly Item[], count: number): Item[] =>
  items.filter((_, at) => Math.floor(((at + 1) * count) / items.length) > Math.floor((at * count) / items.length));

export function withMutant<Result>(folder: string, { file, original, mutated }: Hole, work: () => Result): Result {
  writeFileSync(join(folder, file), mutated);
  try {
    return work();
  } finally {
    writeFileSync(join(folder, file), original);
  }
}

export function callDirectly(folder: string, [program = "", ...args]: readonly string[], { input }: Hole): string {
  const { stdout, status } = spawnSync(program, args, { cwd: folder, input, encoding: "utf8", timeout: 10_000 });
  return status === 0 ? stdout.trim() : "(a crash or a hang)";
}
