import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { pythonEnv } from "../../../scripts/python-env.ts";
import { visible } from "../../../src/text/visible.ts";
import { exec, PROJECT } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";
import { runForViews, viewsProject } from "./viewed.ts";

describeWith(["python"], "junitparser", () => {
  const space = viewsProject();
  beforeAll(() => runForViews(space));

  const READ = `
import json, sys
from junitparser import JUnitXml
xml = JUnitXml.fromfile(sys.argv[1])
totals = lambda: dict(tests=xml.tests, failures=xml.failures, errors=xml.errors, skipped=sum(suite.skipped for suite in xml))
stated = totals()
xml.update_statistics()
cases = [[case.name, case.result[0].type if case.result else "pass"] for suite in xml for case in suite]
print(json.dumps(dict(stated=stated, counted=totals(), cases=cases)))`;
  const read = async (file) => {
    const { stdout, stderr } = await exec(pythonEnv(join(PROJECT, "test/e2e/reports/requirements.txt")), [
      "-c",
      READ,
      space.path(file),
    ]);
    expect(stderr).toBe("");
    return JSON.parse(stdout);
  };

  test.each([
    ["run.xml", "report.json"],
    ["hostile.xml", "hostile-report.json"],
  ])("gets the report's counts and cases from %s", async (xml, file) => {
    const { counts, results, problems } = space.json(file);
    const totals = {
      tests: results.length + problems.length,
      failures: counts.fail + counts.stale,
      errors: problems.length,
      skipped: counts.gap + counts.unclaimed + counts.disabled,
    };
    const { stated, counted, cases } = await read(xml);
    expect({ stated, counted }).toEqual({ stated: totals, counted: totals });
    expect(cases.slice(0, results.length)).toEqual(
      results.map(({ id, verdict, reason }) => [visible(id), verdict === "fail" ? reason : verdict]),
    );
  });

  test("finds an error for a subject that could not run", async () => {
    const { stated, counted, cases } = await read("broken.xml");
    expect([stated, stated.errors, cases.at(-1)]).toEqual([counted, 2, ["(could not run)", "not-run"]]);
  });
});
