import { digestOf, sha256 } from "../json/digest.ts";
import { quote } from "../json/print.ts";
import type { Case } from "../judge/case.ts";

/** 64 bits: among a million cases, two that differ share a digest in about one suite of 40 million. */
const LENGTH = 16;

/** Covers all of a case but its id and its place. */
export function caseDigest(testCase: Case): string {
  const { compare, data, description, disabled, expect, input, inputBase64, kind, now, requires, tags, turns } =
    testCase;
  const content = {
    compare,
    data,
    description,
    disabled,
    expect,
    input,
    inputBase64,
    kind,
    now,
    requires,
    tags,
    turns,
  };
  return digestOf(content as Parameters<typeof digestOf>[0]).slice(0, LENGTH);
}

/** Covers every case, selected or not, with its id and in order, and the digest of the resources. */
export function suiteDigest(
  cases: readonly Case[],
  resources: string | undefined,
  digestOfCase: (testCase: Case) => string = caseDigest,
): string {
  const pairs = cases.map((testCase) => `[${quote(testCase.id)},"${digestOfCase(testCase)}"]`);
  return sha256(`{"cases":[${pairs.join()}]${resources === undefined ? "" : `,"resources":"${resources}"`}}`);
}
