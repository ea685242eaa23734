import { dirname, resolve } from "node:path";
import { checked, checkFormat, errorAt } from "../documents/check.ts";
import { readDocument } from "../documents/read.ts";
import type { Json, Path } from "../json/index.ts";
import type { Case, Turn } from "../judge/case.ts";
import { hasVariables } from "../judge/case-variables.ts";
import type { Draft, DraftCase } from "./assemble.ts";
import { caseFormat, isPlainCase, SUITE_FORMAT, suiteOutline, type WrittenCase } from "./format.ts";
import type { ImportRule } from "./import/rule.ts";
import { sourceReader } from "./source.ts";
import type { LoadOptions, Settings } from "./suite.ts";

export async function readSuiteFile(file: string, options: LoadOptions): Promise<Draft> {
  const document = await readDocument(file, { ...options, repeats: "refuse" });
  checkFormat(document, SUITE_FORMAT);
  const { cases: written = [], import: rules, format: _, $schema: __, ...settings } = checked(document, suiteOutline);
  const folder = dirname(resolve(file));
  const readSource = sourceReader(document, folder, options);

  const resolved = async (
    { source, ...turn }: NonNullable<WrittenCase["turns"]>[number],
    path: Path,
    owner: WrittenCase,
  ): Promise<Turn> => {
    if (source === undefined) return turn as Turn;
    if (turn.input !== undefined || turn.inputBase64 !== undefined) {
      throw errorAt(document, [...path, "source"], 'there is both an input and a "source"');
    }
    return { ...(turn as Turn), ...(await readSource(source, [...path, "source"], hasVariables(owner as Case))) };
  };

  const cases: DraftCase[] = [];
  for (let at = 0; at < written.length; at++) {
    const entry = isPlainCase(written[at] as Json)
      ? (written[at] as WrittenCase)
      : checked(document, caseFormat, ["cases", at]);
    const testCase = (entry.source ? await resolved(entry, ["cases", at], entry) : entry) as DraftCase;
    if (entry.turns) {
      const turns: Turn[] = [];
      for (const [n, turn] of entry.turns.entries()) turns.push(await resolved(turn, ["cases", at, "turns", n], entry));
      testCase.turns = turns;
    }
    testCase.place = (part = []) => document.at(["cases", at, ...part]);
    cases.push(testCase);
  }
  const root = resolve(options.root ?? folder);
  const draft: Draft = {
    settings: settings as Settings,
    root,
    cases,
    warnings: document.warnings ?? [],
    at: (path) => document.at(path),
  };
  if (rules === undefined) return draft;
  const { importFormat } = await import("./import/format.ts");
  const { withImports } = await import("./import/import-cases.ts");
  return withImports(draft, checked(document, importFormat, ["import"]) as ImportRule[], options);
}
