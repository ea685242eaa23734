import { digestInChunks, digestOf } from "../json/digest.ts";
import { type Json, printJson } from "../json/index.ts";
import { type Case, turnsOf } from "../judge/case.ts";
import type { Result } from "../judge/result.ts";
import type { List } from "../list.ts";

/** 64 bits: among a million cases, two that differ share a digest in about one suite of 40 million. */
const LENGTH = 16;

/** Covers all of a case but its id, its place, its level and its citations, so that citing breaks no pin. */
export function caseDigest({ id, place, level, covers, ...content }: Case): string {
  if (!content.compare?.memberOrder) return digestOf(content as Json).slice(0, LENGTH);
  // A digest sorts members, and here their order decides the verdict.
  const oracles = turnsOf({ id, ...content }).map(({ expect = null, tolerate }) =>
    tolerate ? [expect, tolerate] : expect,
  );
  const ordered = printJson(oracles as Json);
  return digestOf({ ...content, ordered } as Json).slice(0, LENGTH);
}

/** What a result holds of its case beside the digest. Undefined for a `must` case that cites nothing. */
export function citationsOf({ level = "must", covers = [] }: Case): Pick<Result, "level" | "covers"> | undefined {
  if (level === "must" && covers.length === 0) return undefined;
  return { ...(level !== "must" && { level }), ...(covers.length > 0 && { covers }) };
}

/** Covers the levels and citations of these cases. Undefined if none has any. */
export function citationsDigest(cases: Iterable<Case>): string | undefined {
  const cited: Json[] = [];
  for (const testCase of cases) {
    const citations = citationsOf(testCase);
    if (citations) cited.push([testCase.id, citations as Json]);
  }
  return cited.length > 0 ? digestOf(cited) : undefined;
}

/** A case's id and its digest. */
export type CaseKey = readonly [id: string, digest: string];

export const keyOfCase = (testCase: Case): CaseKey => [testCase.id, caseDigest(testCase)];

/** Covers every case, selected or not, with its id and in order, and the digest of the resources. */
export const suiteDigest = (cases: List<CaseKey>, resources: string | undefined): string =>
  digestInChunks({ cases, resources });
