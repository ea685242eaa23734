import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { beforeAll, expect, test } from "vitest";
import { onPath } from "../../../scripts/on-path.ts";
import { describeWith } from "../../support/needs.ts";
import { isInView, soon } from "./browser.ts";
import { differences, WRONG } from "./differences.ts";

// Puppeteer's profile turns off updates, telemetry and Safe Browsing. These turn off the other background requests.
const NO_NETWORK = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "browser.region.network.url": "",
  "dom.push.connection.enabled": false,
  "app.normandy.enabled": false,
  "extensions.systemAddon.update.enabled": false,
};

const space = differences();

// Playwright drives only its own build of Firefox. Puppeteer drives the one that people have.
describeWith(["firefox"], "the page in Firefox", () => {
  const open = { page: undefined, errors: [] };
  beforeAll(async () => {
    await space.run(["--html", "page.html"]);
    const browser = await puppeteer.launch({
      browser: "firefox",
      executablePath: onPath("firefox-esr"),
      extraPrefsFirefox: NO_NETWORK,
      defaultViewport: { width: 1280, height: 800 },
    });
    open.page = await browser.newPage();
    open.page.on("pageerror", (error) => open.errors.push(error.message));
    return () => browser.close();
  });
  const visit = (fragment) => open.page.goto(pathToFileURL(space.path("page.html")).href + fragment);
  const textsOf = (selector) => open.page.$$eval(selector, (all) => all.map((each) => each.textContent));
  const caseNames = () => textsOf(".body .name > a");

  test("lists cases, searches, opens one with its difference in view, and goes back", async () => {
    const { page, errors } = open;
    await visit("");
    await soon(caseNames).toEqual(Object.keys(WRONG));
    expect(await page.evaluate("getComputedStyle(document.querySelector('.head')).position")).toBe("sticky");

    await page.keyboard.press("/");
    await page.keyboard.type("long-line");
    await soon(caseNames).toEqual(["long-line"]);
    await page.click(".body .name > a");
    await soon(() => textsOf("dialog mark")).toEqual(["cat", "cut"]);
    expect(await isInView(await page.$(".line.got mark"))).toBe(true);

    await page.evaluate("history.back()");
    await soon(() => textsOf("dialog")).toEqual([]);
    await page.evaluate("history.back()");
    await soon(caseNames).toEqual(Object.keys(WRONG));
    expect(errors).toEqual([]);
  });

  test("decodes bytes", async () => {
    await visit("#case=text-and-bytes");
    await soon(() => textsOf("mark")).toEqual(["c3 a9", "e9"]);
    expect(open.errors).toEqual([]);
  });
});
