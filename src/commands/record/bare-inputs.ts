import { dirname, join } from "node:path";
import { readDocument } from "../../documents/read.ts";
import { InvigilError } from "../../errors.ts";
import { idFor, questionOf } from "../../explore/inputs.ts";
import { inputNamesIn } from "../../files/folders.ts";
import { shownPath, statOf } from "../../files/read.ts";
import type { Json } from "../../json/index.ts";
import type { Case } from "../../judge/case.ts";
import type { Draft } from "../../suite/assemble.ts";
import type { LoadOptions } from "../../suite/suite.ts";

export interface BareInputs {
  /** A case for each input that is not already in the suite or on an earlier line. */
  readonly cases: readonly Case[];
  readonly duplicates: number;
  readonly areCaptured: boolean;
  readonly warnings: readonly string[];
}

/** The file by which `capture` marks its folder. */
export const CAPTURED_MARK = ".captured";

/** `KIND.jsonl`, or `KIND~2.jsonl` where two kinds differ only in letter case. */
const INPUT_FILE = /^(.*?\S)(?:~\d+)?\.(?:jsonl|ndjson)$/i;

/** The names of a folder's files of inputs, and of all else in it that is not hidden. */
export function inputFilesIn(folder: string): { names: string[]; others: string[] } {
  const all = inputNamesIn(folder);
  return { names: all.filter((name) => INPUT_FILE.test(name)), others: all.filter((name) => !INPUT_FILE.test(name)) };
}

/** Reads a file that has a JSON input on each line, or a folder of such files, each named after its kind. */
export async function readBareInputs(
  path: string,
  draft: Draft,
  options: LoadOptions & { kind?: string },
): Promise<BareInputs> {
  const listing = statOf(path)?.isDirectory() ? inputFilesIn(path) : undefined;
  const kinds = new Set(draft.cases.map(({ kind }) => kind));
  const files = listing?.names.map((name) => ({ file: join(path, name), usual: INPUT_FILE.exec(name)?.[1] })) ?? [
    { file: path, usual: draft.settings.kind ?? (kinds.size === 1 ? [...kinds][0] : undefined) },
  ];
  const known = new Set(
    draft.cases.map((each) => questionOf({ ...each, kind: each.kind ?? draft.settings.kind ?? "" })),
  );
  const ids = new Set(draft.cases.map(({ id }) => id));
  const cases: Case[] = [];
  let total = 0;
  for (const { file, usual } of files) {
    const kind = options.kind ?? usual;
    if (!kind?.trim()) throw new InvigilError("the suite does not say what kind these inputs are: add --kind KIND");
    const document = await readDocument(file, { ...options, repeats: "refuse" }, "jsonl");
    for (const [at, input] of (document.value as readonly Json[]).entries()) {
      total++;
      const testCase = { id: "", kind, input, place: () => document.at([at]) };
      const question = questionOf(testCase);
      if (known.has(question)) continue;
      known.add(question);
      // A case whose input was edited afterwards still has the id of the old one.
      for (testCase.id = idFor(testCase); ids.has(testCase.id); ) testCase.id += "+";
      cases.push(testCase);
    }
  }
  if (total === 0) {
    const hint = listing && "A folder of inputs has a KIND.jsonl for each kind, with a JSON value on each line.";
    throw new InvigilError("holds no input", { place: { file: shownPath(path) }, hint });
  }
  const warnings = (listing?.others ?? []).map(
    (name) => `${shownPath(join(path, name))} is no .jsonl file, and was not read.`,
  );
  const areCaptured = statOf(join(listing ? path : dirname(path), CAPTURED_MARK)) !== undefined;
  return { cases, duplicates: total - cases.length, areCaptured, warnings };
}
