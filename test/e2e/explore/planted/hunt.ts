import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compare } from "../../../../src/commands/compare/compare.ts";
import { nodesOf, tokensOf } from "../../../../src/json/nodes.ts";
import { printJson } from "../../../../src/json/print.ts";
import { isArray, isObject } from "../../../../src/json/value.ts";
import { turnsOf } from "../../../../src/judge/case.ts";
import { conforms } from "../../../../src/report/report.ts";
import { runSuite } from "../../../../src/run/run.ts";
import { load } from "../../../../src/suite/load.ts";
import { LIBRARY, libraryWith, SUITE } from "./bugs.ts";

export interface Hunt {
  readonly suiteMissesIt: boolean;
  readonly causes: number;
  readonly found?: {
    /** Variations asked until the first disagreement. */
    readonly after: number;
    readonly minimal: string;
    /** Its numbers, literals, and the words and other characters of its strings. */
    readonly tokens: number;
  };
}

/** Compares the library with a copy that has one bug. A short run asks the start of a long one, and is mostly enough. */
export async function hunt(bug: string, seed: string): Promise<Hunt> {
  const short = await huntAmong(3000, bug, seed);
  return short.found ? short : huntAmong(20_000, bug, seed);
}

async function huntAmong(total: number, bug: string, seed: string): Promise<Hunt> {
  const folder = mkdtempSync(join(tmpdir(), "invigil-planted-"));
  try {
    const copy = join(folder, "library.mjs");
    writeFileSync(copy, libraryWith(bug));
    const suite = await load(SUITE);
    const subjectIn = (file: string) => ({ command: [process.execPath, file] });
    const suiteMissesIt = conforms((await runSuite(suite, subjectIn(copy), [], {})).report);
    const { causes } = await compare(
      suite,
      [LIBRARY, copy].map((file) => ({ subject: subjectIn(file), options: {} })),
      { select: {}, cases: total - suite.cases.length, seed, shrink: 200, errorNames: false, onProgress: () => {} },
    );
    if (causes[0] === undefined) return { suiteMissesIt, causes: 0 };
    const inputs = turnsOf(causes[0].minimal[0].testCase).map(({ input }) => input ?? null);
    const tokens = inputs
      .flatMap(nodesOf)
      .flatMap(({ value }) =>
        isArray(value) || isObject(value) ? [] : typeof value === "string" ? tokensOf(value) : "",
      );
    const after = Math.min(...causes.map(({ disagreements }) => disagreements[0].after));
    const minimal = inputs.map(printJson).join(" ");
    return { suiteMissesIt, causes: causes.length, found: { after, minimal, tokens: tokens.length } };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
