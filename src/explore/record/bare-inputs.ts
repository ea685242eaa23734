import { shownPath } from "../../documents/files.ts";
import { readDocument } from "../../documents/read.ts";
import { InvigilError } from "../../errors.ts";
import type { Json } from "../../json/index.ts";
import type { Case } from "../../judge/case.ts";
import type { Draft } from "../../suite/assemble.ts";
import type { LoadOptions } from "../../suite/suite.ts";
import { idFor, questionOf } from "../inputs.ts";

export interface BareInputs {
  /** A case for each input that is not already in the suite or on an earlier line. */
  readonly cases: readonly Case[];
  readonly duplicates: number;
}

/** Reads a file that has a JSON input on each line. */
export async function readBareInputs(
  file: string,
  draft: Draft,
  options: LoadOptions & { kind?: string },
): Promise<BareInputs> {
  const kinds = new Set(draft.cases.map(({ kind }) => kind));
  const kind = options.kind ?? draft.settings.kind ?? (kinds.size === 1 ? [...kinds][0] : undefined);
  if (!kind?.trim()) throw new InvigilError("the suite does not say what kind these inputs are: add --kind KIND");

  const document = await readDocument(file, { ...options, repeats: "refuse" }, "jsonl");
  const inputs = document.value as readonly Json[];
  if (inputs.length === 0) throw new InvigilError("holds no input", { place: { file: shownPath(file) } });

  const known = new Set(
    draft.cases.map((each) => questionOf({ ...each, kind: each.kind ?? draft.settings.kind ?? "" })),
  );
  const ids = new Set(draft.cases.map(({ id }) => id));
  const cases: Case[] = [];
  for (const [at, input] of inputs.entries()) {
    const testCase = { id: "", kind, input, place: () => document.at([at]) };
    const question = questionOf(testCase);
    if (known.has(question)) continue;
    known.add(question);
    // A case whose input was edited afterwards still has the id of the old one.
    for (testCase.id = idFor(testCase); ids.has(testCase.id); ) testCase.id += "+";
    cases.push(testCase);
  }
  return { cases, duplicates: inputs.length - cases.length };
}
