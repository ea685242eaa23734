import { dirname, resolve } from "node:path";
import { checked, checkFormat, errorAt } from "../documents/check.ts";
import type { Document } from "../documents/document.ts";
import type { Json, Path } from "../json/index.ts";
import type { Case, Turn } from "../judge/case.ts";
import { hasVariables } from "../judge/case-variables.ts";
import { once } from "../once.ts";
import type { Draft } from "./assemble.ts";
import type { WrittenCase } from "./case-format.ts";
import { CaseList, type DraftCase } from "./case-list.ts";
import { isPlainCase, SUITE_FORMAT, suiteOutline } from "./format.ts";
import type { ImportRule } from "./import/rule.ts";
import { LeftOut } from "./left-out.ts";
import { readPaddedNumbers, readPaddedSchemas } from "./padded-numbers.ts";
import { type SourceReader, sourceReader } from "./source.ts";
import type { LoadOptions, Settings } from "./suite.ts";
import { readSuiteDocument } from "./suite-document.ts";

export async function readSuiteFile(file: string, options: LoadOptions): Promise<Draft> {
  const { document, spooled } = await readSuiteDocument(file, options);
  checkFormat(document, SUITE_FORMAT);
  const { format: _, $schema: __, ...outline } = checked(document, suiteOutline);
  const { cases: written = [], import: rules, requirements, notTested, ...settings } = outline;
  readPaddedSchemas(settings.inputSchemas as Json | undefined);
  const folder = dirname(resolve(file));
  const readSource = sourceReader(folder, options);
  const cases = new CaseList();
  const isPlain = (plain: DraftCase | undefined): boolean => Boolean(plain?.expect && (plain.kind ?? settings.kind));
  for (const [at, value] of (written as Json[]).entries()) {
    const plain = isPlainCase(value) ? (value as unknown as DraftCase) : undefined;
    const testCase = plain ?? (await caseAt(document, ["cases", at], readSource));
    testCase.place = (part = []) => document.at(["cases", at, ...part]);
    cases.push(testCase, isPlain(plain));
  }
  for (const value of spooled?.cases ?? []) {
    const [{ locate }, key] = [spooled as NonNullable<typeof spooled>, [cases.length]];
    const plain = isPlainCase(value) ? (value as unknown as DraftCase) : undefined;
    const testCase = plain ?? (await caseAt({ value, at: (part) => locate(key, part) }, [], readSource));
    cases.push(testCase, isPlain(plain), { locate, key });
  }
  const root = resolve(options.root ?? folder);
  const draft: Draft = {
    settings: settings as Settings,
    root,
    cases,
    requirements: { requirements, notTested },
    leftOut: new LeftOut(root),
    warnings: document.warnings ?? [],
    at: (path) => document.at(path),
  };
  if (rules === undefined) return draft;
  const { importFormat } = await import("./import/format.ts");
  const { withImports } = await import("./import/import-cases.ts");
  return withImports(draft, checked(document, importFormat, ["import"]) as ImportRule[], options);
}

const loadCaseFormat = once(() => import("./case-format.ts"));

/** Checks the case at a path, and reads its sources. */
async function caseAt(document: Document, base: Path, readSource: SourceReader): Promise<DraftCase> {
  const entry = checked(document, (await loadCaseFormat()).caseFormat, base);
  readPaddedNumbers(entry as Json);
  const resolved = async (
    { source, ...turn }: NonNullable<WrittenCase["turns"]>[number],
    path: Path,
  ): Promise<Turn> => {
    if (source === undefined) return turn as Turn;
    const at = [...base, ...path, "source"];
    if (turn.input !== undefined || turn.inputBase64 !== undefined)
      throw errorAt(document, at, 'there is both an input and a "source"');
    return { ...(turn as Turn), ...(await readSource(source, document, at, hasVariables(entry as Case))) };
  };
  const testCase = (entry.source ? await resolved(entry, []) : entry) as DraftCase;
  if (entry.turns) {
    const turns: Turn[] = [];
    for (const [n, turn] of entry.turns.entries()) turns.push(await resolved(turn, ["turns", n]));
    testCase.turns = turns;
  }
  return testCase;
}
