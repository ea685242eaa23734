import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CORPORA, describeWith } from "../../support/needs.ts";
import { OUR_SPEC, OURS } from "./participants.ts";
import { counts, specCopy, WITHOUT_RETRIES } from "./runs.ts";

describeWith(["corpora"], "Funora's vectors", () => {
  test("invigil-funora passes all 124", async () => {
    const { status, report, stderr } = await specCopy(join(CORPORA, "funora")).run(OURS, WITHOUT_RETRIES);
    expect({ status, counts: report.counts }).toEqual({ status: 0, counts: counts({ pass: 124 }) });
    expect(stderr).toContain("retries.vectors.json is missing");
    expect(report.results.map(({ id }) => id)).toEqual(
      expect.arrayContaining([
        "serialize/правило 8: число с плавающей точкой",
        "capabilities/решение/experimental/не включено",
        "capabilities/chats.send_image/unsupported",
        "capabilities/lots.promote/начальное",
      ]),
    );
  });
});

describe("our vectors", () => {
  test("invigil-funora passes all 63", async () => {
    const { report, stderr } = await specCopy().run();
    expect({ counts: report.counts, stderr }).toEqual({ counts: counts({ pass: 63 }), stderr: "" });
  });

  test("33 are on retries, and reach every reason code of a read", () => {
    const { scenarios } = JSON.parse(readFileSync(join(OUR_SPEC, "spec/conformance/retries.vectors.json"), "utf8"));
    expect(scenarios).toHaveLength(33);
    // The policy's other two codes, reconcile_first and idempotency_key_required, belong to writes, which no scenario can describe.
    expect(new Set(scenarios.flatMap(({ expected }) => expected.map(({ reason_code }) => reason_code)))).toEqual(
      new Set([
        "completed",
        "backoff",
        "retry_after_header",
        "attempts_exhausted:2",
        "attempts_exhausted:3",
        "error_not_retryable",
        "verdict_provisional",
      ]),
    );
  });

  test("the report is the same with other jobs and another order", async () => {
    const [plain, shuffled] = [await specCopy().run(), await specCopy().run(OURS, ["--jobs", "2", "--shuffle", "7"])];
    expect(shuffled.report.digest).toBe(plain.report.digest);
  });

  test("a case's digest changes with the vector that it refers to, and no other case's does", async () => {
    const spec = specCopy();
    const before = (await spec.run()).report.results;
    spec.edit("conformance/canonical-form.vectors.json", "25.0", "25.00");
    spec.edit("conformance/resume.vectors.json", "90000", "90001");
    const after = (await spec.run()).report.results;
    expect(after.filter((result, at) => result.case !== before[at].case).map(({ id }) => id)).toEqual([
      "serialize/a whole number with a point",
      "resume/a record ages through a reboot",
    ]);
  });
});
