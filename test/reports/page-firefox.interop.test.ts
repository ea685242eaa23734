import { beforeAll, expect, test } from "vitest";
import { launchFirefox } from "../../scripts/firefox.ts";
import { describeWith } from "../support/needs.ts";
import { caseNames, isInView, soon, useBrowser } from "./browser.ts";
import { differences, WRONG } from "./differences.ts";

const space = differences();

describeWith(["firefox"], "the page in Firefox", () => {
  const visit = useBrowser(launchFirefox, space);
  beforeAll(() => space.run(["--html", "page.html"]));

  test("lists cases, searches, opens one with its difference in view, and goes back", async () => {
    const page = await visit("page.html");
    await soon(() => caseNames(page)).toEqual(Object.keys(WRONG));
    expect(await page.evaluate("getComputedStyle(document.querySelector('.head')).position")).toBe("sticky");

    await page.keyboard.press("/");
    await page.keyboard.type("long-line");
    await soon(() => caseNames(page)).toEqual(["long-line"]);
    await page.getByRole("link", { name: "long-line" }).click();
    await soon(() => page.locator("dialog mark").allTextContents()).toEqual(["cat", "cut"]);
    expect(await isInView(page.locator("mark").last())).toBe(true);

    await page.evaluate("history.back()");
    await soon(() => page.getByRole("dialog").count()).toBe(0);
    await page.evaluate("history.back()");
    await soon(() => caseNames(page)).toEqual(Object.keys(WRONG));
  });

  test("decodes bytes", async () => {
    const page = await visit("page.html", "#case=text-and-bytes");
    await soon(() => page.locator("mark").allTextContents()).toEqual(["c3 a9", "e9"]);
  });
});
