import axe from "axe-core";
import { beforeAll, expect, test } from "vitest";
import { launchChromium } from "../../../scripts/chromium.ts";
import { describeWith } from "../../support/needs.ts";
import { isInView, PHONE, soon, useBrowser } from "./browser.ts";
import { differences, WRONG } from "./differences.ts";

const space = differences();

describeWith(["chromium"], "a difference on the page", () => {
  const visit = useBrowser(launchChromium, space);
  const open = (id, options) => visit("page.html", `#case=${id}`, options);
  beforeAll(() => space.run(["--html", "page.html"]));

  test.each([
    ["long-line", "cat", "cut"],
    ["long-word", "b", "c"],
    ["huge-line", "cat", "cut"],
    ["huge-list", "cat", "cut"],
    ["late-line", "cat", "cut"],
    ["included", "cat", "cut"],
    ["choices", "cat", "cut"],
    ["escaped", "cat", "cut"],
    ["tolerated", "cat", "cut"],
    ["ignored", "cat", "cut"],
    ["crlf", undefined, "\\r"],
    ["some-crlf", undefined, "\\r"],
    ["number", "1", "2"],
    ["bytes", "01", "07"],
    ["same-bytes", "07", "09"],
    ["bytes-and-text", "world", "there"],
    ["text-and-bytes", "c3 a9", "e9"],
  ])("is marked and in view for %s, on a wide screen and on a phone", async (id, expected, got) => {
    for (const options of [{}, PHONE]) {
      const page = await open(id, options);
      for (const [side, text] of Object.entries({ expected, got })) {
        if (text === undefined) continue;
        const mark = page.locator(`.line.${side} mark`).first();
        expect([await mark.textContent(), await isInView(mark)]).toEqual([text, true]);
      }
    }
  });

  test("is marked from its start when all that follows differs too", async () => {
    const page = await open("all-different");
    expect(await page.locator(".line.got mark").first().textContent()).toMatch(/^y,y,/);
    expect(await isInView(page.locator(".line.got mark").first())).toBe(true);
  });

  test("has the answer in view when it is of another type, and so has no mark", async () => {
    const got = (await open("other-type", PHONE)).locator("code.actual");
    expect([await got.textContent(), await isInView(got)]).toEqual(["12", true]);
  });

  test("names the offset where long numbers and bytes first differ", async () => {
    expect(await (await open("number")).locator(".rows").innerText()).toContain("at character 401");
    expect(await (await open("bytes")).locator(".rows").innerText()).toContain("at offset 900");
  });

  test.each([
    ["empty-got", [".line.got"]],
    ["empty-expected", [".line.expected", ".question figure:last-child pre"]],
    ["empty-bytes", [".line.expected", ".question figure:first-child pre", ".question figure:last-child pre"]],
  ])("says empty for %s", async (id, places) => {
    const page = await open(id);
    for (const place of places) expect(await page.locator(place).innerText()).toBe("empty");
  });

  const press = async (page, name) => {
    await page.getByRole("button", { name }).first().focus();
    await page.keyboard.press("Enter");
  };
  const focused = (page) => page.evaluate("document.activeElement.textContent");

  test("moves the focus to the first line that a button reveals, and reveals as many as it said", async () => {
    const page = await open("late-line");
    const before = await page.locator(".line").count();
    await press(page, "Show 1,000 more lines of 4,997");
    await soon(() => focused(page)).toBe("line 0\n");
    await press(page, "Show 1,000 more lines of 3,997");
    await soon(() => focused(page)).toBe("line 1000\n");
    expect(await page.locator(".line").count()).toBe(before + 2000);
  });

  test("keeps the focus on a long line, and on a long value, when the rest of it is shown", async () => {
    const page = await open("long-line");
    await press(page, /more characters …/);
    await soon(() => focused(page)).toBe(WRONG["long-line"][0].value);
    await press(page, /^Show more/);
    await soon(() => page.locator(".question pre:focus").allTextContents()).toEqual([WRONG["long-line"][0].value]);
  });

  test.each(["long-line", "bytes", "empty-bytes"])("has no violation that axe finds for %s", async (id) => {
    const page = await open(id, { colorScheme: "dark" });
    await page.evaluate(axe.source);
    expect((await page.evaluate("axe.run()")).violations.map(({ id, nodes }) => `${id} ${nodes[0].html}`)).toEqual([]);
  });
});
