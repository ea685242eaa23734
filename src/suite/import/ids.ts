import { groupBy } from "../../group-by.ts";
import { digestOf } from "../../json/digest.ts";
import { byCodePoint, type Json, printJson } from "../../json/index.ts";
import type { DraftCase } from "../assemble.ts";
import type { CaseRule } from "./rule.ts";

/** A case whose id has no suffix yet. */
export interface NamedCase {
  readonly testCase: DraftCase;
  readonly needsSuffix: boolean;
  readonly idSuffix: CaseRule["idSuffix"];
}

const SUFFIX_DIGITS = 8;

/** Adds a suffix to every case with a repeated name, even the first, so that ids don't depend on the data's order. */
export function assignIds(named: readonly NamedCase[]): DraftCase[] {
  const cases = named.map(({ testCase }) => testCase);
  const repeated = new Set(sharingAnId(cases).flat());
  for (const { testCase, needsSuffix, idSuffix } of named) {
    if (!needsSuffix && !repeated.has(testCase)) continue;
    const { kind, input, inputBase64, now } = testCase;
    const expect = idSuffix === "input" ? undefined : testCase.expect;
    testCase.id += `~${digestOf({ kind, input, inputBase64, now, expect } as Json).slice(0, SUFFIX_DIGITS)}`;
  }
  const textOf = ({ place: _, ...rest }: DraftCase): string => printJson(rest as Json);
  for (const duplicates of sharingAnId(cases)) {
    duplicates.sort((a, b) => byCodePoint(textOf(a), textOf(b)));
    for (const [at, duplicate] of duplicates.entries()) if (at > 0) duplicate.id += `-${at + 1}`;
  }
  return cases;
}

const sharingAnId = (cases: readonly DraftCase[]): DraftCase[][] =>
  [...groupBy(cases, ({ id }) => id).values()].filter((group) => group.length > 1);
