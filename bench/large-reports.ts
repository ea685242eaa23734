import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Case } from "../src/judge/case.ts";
import type { Result } from "../src/judge/result.ts";
import { caseDigest, keyOfCase, suiteDigest } from "../src/report/digests.ts";
import { wholeReport } from "../src/report/report.ts";
import { printReport, seal } from "../src/report/seal.ts";

export const SUBJECTS = 10;
export const CASES = 20_000;

/** Writes suite.json and reports/ into a folder. Subject n gets about 2n in 100 cases wrong, each in its own way. */
export function writeLargeReports(folder: string): void {
  const cases = Array.from({ length: CASES }, (_, n): Case => {
    const input = { number: n, text: `The input of case ${n}, of about the usual length.`, list: [n, n + 1, n + 2] };
    return {
      id: `area-${Math.floor(n / 500)}/group-${Math.floor(n / 25) % 20}/case-${n}`,
      kind: "echo",
      input,
      expect: { value: input },
    };
  });
  mkdirSync(join(folder, "reports"), { recursive: true });
  writeFileSync(join(folder, "suite.json"), JSON.stringify({ format: "invigil/suite@1", name: "large", cases }));

  const suite = { name: "large", digest: suiteDigest(cases.map(keyOfCase), undefined) };
  const digests = cases.map(caseDigest);
  for (let subject = 0; subject < SUBJECTS; subject++) {
    const results = cases.map(({ id, input, expect }, n): Result => {
      const known = { id, case: digests[n] as string };
      if ((n * 37 + subject * 11) % 100 >= 2 * subject) return { ...known, verdict: "pass" };
      const answer = { value: { ...(input as object), number: -subject } };
      return { ...known, verdict: "fail", reason: "mismatch", input, expect, answer, pointer: "/number" };
    });
    const report = seal({ suite, subject: { name: `subject-${subject}`, version: "1.0.0" }, results, problems: [] });
    writeFileSync(join(folder, "reports", `${subject}.json`), printReport(wholeReport(report)));
  }
}
