import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { exec, PROJECT, workspace } from "../../support/invigil.ts";
import { CORPORA, describeWith } from "../../support/needs.ts";
import { reference } from "./participants.ts";
import { counts, specCopy, WITHOUT_RETRIES } from "./runs.ts";

const RETRIES = ["--filter", "retries/*"];

describeWith(["corpora", "python"], "Funora's vectors and the Python package", () => {
  test("it passes 123, and skips the concurrent scenario", async () => {
    const { status, report } = await specCopy(join(CORPORA, "funora")).run(reference(), WITHOUT_RETRIES);
    expect({ status, counts: report.counts }).toEqual({ status: 0, counts: counts({ pass: 123, gap: 1 }) });
    expect(report.results.find(({ verdict }) => verdict === "gap")).toMatchObject({
      id: "rate-budget/interactive обслуживается раньше независимо от порядка поступления",
      gap: "budget_request_preemption",
    });
  });
});

describeWith(["python"], "our vectors and the Python package", () => {
  test("it passes the 33 on retries", async () => {
    expect((await specCopy().run(reference(), RETRIES)).report.counts).toEqual(counts({ pass: 33 }));
  });

  test("it passes funora@upstream, which asks no control", async () => {
    const { report } = await specCopy().run(reference(), [], "funora@upstream");
    expect([report.counts, report.problems]).toEqual([counts({ pass: 62, gap: 1 }), []]);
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
