import axe from "axe-core";
import { beforeAll, expect, test } from "vitest";
import { launchChromium } from "../../../scripts/chromium.ts";
import { workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";
import { script, suiteOf } from "../../support/subjects.ts";
import { caseNames, soon, useBrowser } from "./browser.ts";

const space = workspace({
  "suite.json": suiteOf([
    { id: "right", input: 1, expect: { value: 1 } },
    { id: "recommended", level: "should", input: 1, expect: { value: 2 } },
    { id: "tolerated", input: 1, expect: { value: 2 }, tolerate: { value: 1 } },
  ]),
  "echo.cjs": script(""),
  "invigil.json": {
    format: "invigil/config@1",
    suites: ["suite.json"],
    subjects: { lenient: { command: "node echo.cjs" }, strict: { command: "node echo.cjs", strict: true } },
  },
});

describeWith(["chromium"], "the page", () => {
  const visit = useBrowser(launchChromium, space);
  beforeAll(() => space.invigil(["run", "--html", "page.html"]));

  test("a score is of the must cases, and only a strict subject's advisories are failures", async () => {
    const page = await visit("page.html");
    await soon(() => page.locator(".score .figure span").allTextContents()).toEqual(["1 of 2 must", "1 of 2 must"]);
    expect(await page.locator(".score .standing").allTextContents()).toEqual([
      "conforms, with advisories",
      "does not conform (strict)",
    ]);
    const shown = async (fragment) => caseNames(await visit("page.html", fragment));
    expect(await shown("#show=failures&subject=strict")).toEqual(["recommended", "tolerated"]);
    expect(await shown("#show=advisories&subject=lenient")).toEqual(["recommended", "tolerated"]);
    expect(await shown("#show=failures&subject=lenient")).toEqual([]);
  });

  test.each(["light", "dark"])("a case shows what it tolerates, legibly in the %s theme", async (colorScheme) => {
    const page = await visit("page.html", "#case=tolerated", { colorScheme });
    await soon(() => page.locator(".outcome.advisory").textContent()).toContain("tolerated answer");
    expect(await page.locator(".question").textContent()).toContain("Tolerated");
    await page.evaluate(axe.source);
    expect((await page.evaluate("axe.run()")).violations).toEqual([]);
  });
});
