import axe from "axe-core";
import { beforeAll, expect, test } from "vitest";
import { launchChromium } from "../../../scripts/chromium.ts";
import { describeWith } from "../../support/needs.ts";
import { script } from "../../support/subjects.ts";
import { isInView, PHONE, useBrowser } from "../reports/browser.ts";
import { casesOf, FAR, LIMIT, librarySpace } from "./library.ts";

const MARKUP = "</code></summary><img src=x onerror=alert(1)><script>alert(2)</script> &amp; <!--";
const space = librarySpace(
  LIMIT.replace(";", `; // ${MARKUP}`),
  FAR.map((each) => ({ ...each, id: `<img>${each.id}` })),
);

describeWith(["chromium"], "the page of mutants", () => {
  const visit = useBrowser(launchChromium, space);
  beforeAll(() => space.mutate(["--html", "page.html"]));

  test("leads from a hole to its line, and shows source and ids as text", async () => {
    const page = await visit("page.html");
    expect(await page.locator("table").innerText()).toMatch(/library\.cjs\s+25%\s+1\s+3/);
    await page.getByRole("link", { name: "library.cjs:1:23" }).click();
    expect(await page.locator(":target summary code").innerText()).toBe(`const fits = (n) => n < 7341; // ${MARKUP}`);
    for (const line of await page.locator("summary").all()) await line.click();
    expect(await page.locator(":target article").first().innerText()).toMatch(/n <= 7341.*input\s+7341/s);
    expect(await page.locator("details.killed").innerText()).toContain("killed by <img>c");
    expect(await page.locator("img, script").count()).toBe(0);
    await page.evaluate(axe.source);
    expect((await page.evaluate(() => globalThis.axe.run())).violations).toEqual([]);
  });

  test("shows a long input whole, and a click selects it", async () => {
    const text = `${"a  long\u00a0text <b> ".repeat(150)}end`;
    const long = librarySpace(
      "const fits = (n) => n < 7341;\nmodule.exports = { fits };\n",
      casesOf([{ n: 1, text }, true], [{ n: 90000, text }, false]),
      {
        "subject.cjs": script(
          `return say({ value: r.input?.text === ${JSON.stringify(text)} && require("./library.cjs").fits(r.input.n) })`,
        ),
      },
    );
    await long.mutate(["--html", space.path("long.html"), "--cases", "600"]);
    const page = await visit("long.html");
    await page.locator('dt:text-is("input") + dd.long').first().click();
    expect(JSON.parse(await page.evaluate(() => String(getSelection()))).text).toBe(text);
    await page.evaluate(axe.source);
    expect((await page.evaluate(() => globalThis.axe.run())).violations).toEqual([]);
  });

  test("fits a phone", async () => {
    const page = await visit("page.html", "#f0-1", PHONE);
    expect(await isInView(page.locator(":target summary > b"))).toBe(true);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  });

  test("replaces an earlier page", async () => {
    expect((await space.mutate(["--html", "page.html", "--cases", "0"])).stdout).toContain("Wrote page.html");
    expect(space.read("page.html")).toContain("No hole was found");
  });
});
