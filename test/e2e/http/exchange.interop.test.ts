import axe from "axe-core";
import { beforeAll, expect, test } from "vitest";
import { launchChromium } from "../../../scripts/chromium.ts";
import { workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";
import { suiteOf } from "../../support/subjects.ts";
import { isInView, PHONE, useBrowser } from "../reports/browser.ts";
import { retryingClient } from "./client.ts";

const scripted = (id, http) => ({ id, input: { path: "/projects/1" }, http, expect: { any: true } });
const slowDown = { status: 429, headers: { "Retry-After": "2", Link: "<img src=x onerror=alert(1)>" } };
const space = workspace({
  "suite.json": suiteOf([
    scripted("early", { replies: [slowDown, {}], requests: [{}, { waited: { $min: 2 } }] }),
    scripted("few", { replies: [{}, {}] }),
    scripted("routed", {
      replies: [{ when: { path: "/<b>projects" }, chunks: ["a", "b"], status: 201 }],
      otherwise: {},
    }),
  ]),
  "subject.cjs": retryingClient(0),
});

describeWith(["chromium"], "an exchange on the page", () => {
  const visit = useBrowser(launchChromium, space);
  beforeAll(() => space.invigil(["run", "suite.json", "--html", "page.html", "--", "node", "subject.cjs"]));
  const rowsOf = async (page) =>
    (await page.locator(".exchange tbody tr").allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());

  test("has each request beside its reply, as text, and the one that broke the pattern marked", async () => {
    const page = await visit("page.html", "#case=early");
    expect(await rowsOf(page)).toEqual([
      "1 GET /projects/1 429, Retry-After: 2, Link: <img src=x onerror=alert(1)>",
      "2 GET /projects/1 broke the pattern 200",
    ]);
    expect(await page.locator(".rows").innerText()).toMatch(/request 2, waited.*at least 2/s);
    await page.evaluate(axe.source);
    expect((await page.evaluate(() => globalThis.axe.run())).violations).toEqual([]);
  });

  test("names the route that came nearest, and the one that was left", async () => {
    expect(await rowsOf(await visit("page.html", "#case=routed"))).toEqual([
      "1 GET /projects/1 broke the pattern otherwise: 200; nearest: reply 1 (/<b>projects)",
      "2 (no request) was expected reply 1 (/<b>projects): 201, in 2 chunks",
    ]);
  });

  test("marks a request that was never made, also on a phone", async () => {
    const page = await visit("page.html", "#case=few", PHONE);
    expect((await rowsOf(page))[1]).toBe("2 (no request) was expected 200");
    const mark = page.locator(".exchange .fail small");
    await mark.scrollIntoViewIfNeeded();
    expect(await isInView(mark)).toBe(true);
  });
});
