import axe from "axe-core";
import { expect, test } from "vitest";
import { launchChromium } from "../../../scripts/chromium.ts";
import { workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";
import { numbered, script, suiteOf } from "../../support/subjects.ts";
import { PHONE, soon, useBrowser } from "./browser.ts";

const FAULT = `<img src=x> ${"unbroken".repeat(20)}`;
const space = workspace({
  "suite.json": suiteOf(numbered(14)),
  "port.cjs": script(`return say(r.input < 2 ? { value: null } : { fault: ${JSON.stringify(FAULT)} });`),
});

describeWith(["chromium"], "the page", () => {
  const visit = useBrowser(launchChromium, space);

  test("lists causes as text, within a phone's width, and opens the smallest case by keyboard", async () => {
    await space.invigil(["run", "suite.json", "--html", "page.html", "--", "node", "port.cjs"]);
    const page = await visit("page.html", "", PHONE);
    await page.locator(".causes summary").press("Enter");
    expect(await page.locator(".causes li b").allTextContents()).toEqual(["12 cases", "2 cases"]);
    expect(await page.locator(".causes li span").first().textContent()).toBe(`fault: ${FAULT}`);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(PHONE.viewport.width);
    await page.evaluate(axe.source);
    expect((await page.evaluate("axe.run()")).violations).toEqual([]);
    await page.locator(".causes a").first().press("Enter");
    await soon(() => page.locator(".outcome.fail").textContent()).toContain(FAULT);
  });
});
