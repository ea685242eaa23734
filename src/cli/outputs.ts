import { join } from "node:path";
import type { Command } from "commander";
import { shownPath, writeAtomically } from "../documents/files.ts";
import { InvigilError } from "../json/error.ts";
import type { View } from "../render/view.ts";
import { visible } from "../render/visible.ts";
import { printReport } from "../report/seal.ts";
import { print } from "./print.ts";

export interface OutputFlags {
  readonly report?: string | undefined;
  readonly out?: string | undefined;
  readonly junit?: string | undefined;
  readonly html?: string | undefined;
}

export function addOutputOptions(command: Command): Command {
  return command
    .option("--report <file>", "write the report, as JSON")
    .option("--out <folder>", "write a report for each suite and subject")
    .option("--junit <file>", "write JUnit XML");
}

/** A file name for each pair of suite and subject, distinct even where letter case is not. */
export function reportNames(views: readonly View[]): string[] {
  const taken = new Set<string>();
  return views.map(({ report: { suite, subject, selection } }) => {
    const shard = selection?.shard === undefined ? [] : [selection.shard.replace("/", "-of-")];
    const stem = [suite.name, subject.name, ...shard]
      .map((part) =>
        part
          .replace(/[^\p{L}\p{N}@._-]+/gu, "-")
          .replace(/^[.-]+/, "")
          .slice(0, 80),
      )
      .join(".");
    let name = stem;
    for (let n = 2; taken.has(name.toLowerCase()); n++) name = `${stem}-${n}`;
    taken.add(name.toLowerCase());
    return `${name}.json`;
  });
}

/** Writes every file that is asked for, even if one of them fails. */
export async function writeOutputs(views: readonly View[], { report, out, junit }: OutputFlags): Promise<void> {
  const failures: unknown[] = [];
  const write = (file: string, content: string): void => {
    try {
      writeAtomically(file, content);
    } catch (error) {
      if (!(error instanceof InvigilError)) throw error;
      failures.push(error);
    }
  };
  if (report !== undefined && views[0]) write(report, printReport(views[0].report));
  if (out !== undefined) {
    for (const [at, name] of reportNames(views).entries())
      write(join(out, name), printReport((views[at] as View).report));
  }
  if (junit !== undefined) write(junit, (await import("../render/junit.ts")).printJUnit(views));
  if (failures.length > 0) throw failures[0];
  if (out !== undefined) print(`Reports: ${visible(shownPath(out))}`);
}
