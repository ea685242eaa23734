import { digestOf } from "../json/digest.ts";
import { type Json, printJson } from "../json/index.ts";
import { type Case, turnsOf } from "../judge/case.ts";
import type { Result } from "./report.ts";

/** 64 bits: among a million cases, two that differ share a digest in about one suite of 40 million. */
const LENGTH = 16;

/** Covers all of a case but its id and its place. */
export function caseDigest({ id, place: _, ...content }: Case): string {
  if (!content.compare?.memberOrder) return digestOf(content as Json).slice(0, LENGTH);
  // A digest sorts members, and here their order decides the verdict.
  const ordered = printJson(turnsOf({ id, ...content }).map(({ expect }) => expect ?? null) as Json);
  return digestOf({ ...content, ordered } as Json).slice(0, LENGTH);
}

/**
 * Covers every case, selected or not, with its id and in order, and the digest of the resources.
 * `known` are results, in the same order, whose cases need not be hashed again.
 */
export function suiteDigest(
  cases: readonly Case[],
  resources: string | undefined,
  known: readonly Pick<Result, "id" | "case">[] = [],
): string {
  let next = 0;
  const pairs = cases.map((testCase) => {
    const { id } = testCase;
    return [id, known[next]?.id === id ? (known[next++]?.case as string) : caseDigest(testCase)];
  });
  return digestOf({ cases: pairs, resources } as Json);
}
