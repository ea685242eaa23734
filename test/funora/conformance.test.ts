import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { exec, PROJECT, workspace } from "../support/invigil.ts";
import { CORPORA, describeWith } from "../support/needs.ts";
import { OUR_SPEC, OURS, reference } from "./participants.ts";
import { specCopy } from "./runs.ts";

const counts = (some) => ({ pass: 0, fail: 0, gap: 0, stale: 0, unclaimed: 0, disabled: 0, ...some });
const RETRIES = ["--filter", "retries/*"];

describeWith(["corpora"], "Funora's vectors", () => {
  test("invigil-funora passes all 124", async () => {
    const { status, report, stderr } = await specCopy(join(CORPORA, "funora")).run();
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

describeWith(["corpora", "python"], "Funora's vectors and the Python package", () => {
  test("it passes 123, and skips the concurrent scenario", async () => {
    const { status, report } = await specCopy(join(CORPORA, "funora")).run(reference());
    expect({ status, counts: report.counts }).toEqual({ status: 0, counts: counts({ pass: 123, gap: 1 }) });
    expect(report.results.find(({ verdict }) => verdict === "gap")).toMatchObject({
      id: "rate-budget/interactive обслуживается раньше независимо от порядка поступления",
      gap: "budget_request_preemption",
    });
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

describeWith(["python"], "our vectors and the Python package", () => {
  test("it passes the 33 on retries", async () => {
    expect((await specCopy().run(reference(), RETRIES)).report.counts).toEqual(counts({ pass: 33 }));
  });

  test("it reads a file that was saved with a byte-order mark and CRLF", async () => {
    const spec = specCopy();
    const file = "spec/conformance/canonical-form.vectors.json";
    spec.write(file, `\ufeff${spec.read(file).replaceAll("\n", "\r\n")}`);
    expect((await spec.run(reference())).report.counts).toEqual(counts({ pass: 62, gap: 1 }));
  });

  test.each([
    [
      "another protocol",
      (spec) => spec.edit("conformance/canonical-form.vectors.json", '"runner_protocol": 1', '"runner_protocol": 2'),
    ],
    [
      "no vectors to refuse",
      (spec) =>
        spec.write(
          "spec/conformance/canonical-form.vectors.json",
          spec.read("spec/conformance/canonical-form.vectors.json").replaceAll('"reject"', '"other"'),
        ),
    ],
  ])("its ValidationError does not pass when it reads a copy with %s", async (_, spoil) => {
    const stale = specCopy();
    spoil(stale);
    const script = `import os, runpy; os.environ["FUNORA_SPEC_DIR"] = ${JSON.stringify(stale.folder)}; runpy.run_module("funora.conformance", run_name="__main__")`;
    const { report, stdout } = await specCopy().run(
      [reference()[0], "-c", script],
      ["--filter", "*/*point", "--filter", "*/*separator*"],
    );
    expect(report.counts).toEqual(counts({ fail: 2 }));
    expect(stdout).toContain("also refuses a valid input");
  });

  test("the example runs in a clone without the corpora", async () => {
    const env = { INVIGIL_CORPORA: workspace().path("absent") };
    const out = join(PROJECT, "out/funora");
    rmSync(out, { recursive: true, force: true });
    const { status, stdout } = await exec(process.execPath, ["--import", "tsx", "examples/funora/run.ts"], { env });
    expect(status).toBe(0);
    expect(stdout).toMatch(/62 pass, 1 gap[\s\S]*63 pass/);
    expect(JSON.parse(readFileSync(join(out, "ours.python.json"), "utf8")).counts.gap).toBe(1);
  });
});
