import axe from "axe-core";
import { beforeAll, expect, test } from "vitest";
import { launchChromium } from "../../../scripts/chromium.ts";
import { describeWith } from "../../support/needs.ts";
import { isInView, PHONE, soon, useBrowser } from "./browser.ts";
import { echo, HOSTILE, project, suiteOf } from "./project.ts";

const MARKUP = '</script><img src=x onerror="window.hacked=1">';
const SPEC = `# Echo\n\nIt MUST echo. It SHOULD be quick.\n\n${"More words.\n\n".repeat(60)}## Markup

It MUST NOT run \`${MARKUP}\` or [links](javascript:alert(1)).\n\n<script>window.hacked=1</script>\n\n    ${MARKUP}\n`;
const space = project({
  "spec.md": SPEC,
  "suite.json": suiteOf(
    ["a", "b"].map((id) => echo(id, id, { covers: ["MUST echo"] })),
    {
      requirements: [{ prose: "spec.md" }, ...HOSTILE.map((text) => ({ id: text, text, section: text, level: "may" }))],
    },
  ),
});
const entries = (page) => page.locator("td.entry a").allTextContents();

describeWith(["chromium"], "the page's requirements", () => {
  const visit = useBrowser(launchChromium, space);
  beforeAll(async () => {
    await space.run("reports/good.json", { env: { NAME: "good" }, flags: ["--html", "run.html"] });
    await space.run("reports/bad.json", { env: { NAME: "bad" }, twists: ["b=0"] });
    await space.run("partial.json", { flags: ["--case", "a", "--html", "partial.html"] });
    await space.invigil(["coverage", "suite.json", "reports", "--html", "page.html"]);
    await space.invigil(["coverage", "suite.json", "--html", "alone.html"]);
    await space.invigil(["site", "reports", "--out", "site"]);
    await space.invigil(["render", "partial.json", "--html", "unknown.html"]);
  });

  test("the musts with no case come first, and each subject has a column", async () => {
    const page = await visit("page.html");
    expect((await page.locator(".section h2").allTextContents()).slice(0, 2)).toEqual([
      "MUSTs with no case 1",
      "Echo 2",
    ]);
    expect(await entries(page)).toEqual(["bad: fail", "good: pass"]);
  });

  test("the keyboard leads from a verdict to its case and back, and from a row to its sentence and back", async () => {
    const page = await visit("page.html");
    const focused = () => page.locator(":focus");
    await page.getByRole("link", { name: "bad: fail" }).press("Enter");
    await soon(() => page.locator("#case-id").textContent()).toBe("b");
    await page.keyboard.press("k");
    await soon(() => page.locator("#case-id").textContent()).toBe("a");
    await page.keyboard.press("Escape");
    await soon(() => focused().textContent()).toBe("bad: fail");

    await page.getByRole("link", { name: /spec\.md:127/ }).press("Enter");
    await soon(() => focused().textContent()).toBe(`It MUST NOT run ${MARKUP} or links. no case`);
    expect(await isInView(focused())).toBe(true);
    await page.keyboard.press("Enter");
    await soon(() => focused().evaluate((row) => row.tagName)).toBe("TR");
    expect(await isInView(focused())).toBe(true);
  });

  test.each([
    ["requirements", "light", {}],
    ["requirements", "dark", PHONE],
    ["spec", "dark", {}],
    ["spec", "light", PHONE],
  ])("the view %s is legible in the %s theme, and its text stays text", async (view, colorScheme, size) => {
    const page = await visit("page.html", `#view=${view}`, { colorScheme, ...size });
    expect(await page.locator("main").textContent()).toContain(MARKUP);
    expect(await page.locator("main :is(img, script), a[href]:not([href^='#'])").count()).toBe(0);
    expect(await page.evaluate("[window.hacked, document.documentElement.scrollWidth - innerWidth]")).toEqual([
      undefined,
      0,
    ]);
    await page.evaluate(axe.source);
    expect((await page.evaluate("axe.run()")).violations).toEqual([]);
  });

  test("a run's page and a site have the table, and a page needs no report", async () => {
    const run = await visit("run.html");
    await run.getByRole("link", { name: "Requirements" }).click();
    await soon(() => entries(run)).toEqual(["good: pass"]);
    expect(await entries(await visit("site/index.html", "#view=requirements"))).toEqual(["bad: fail", "good: pass"]);
    expect(await (await visit("alone.html")).locator(".citing li").allTextContents()).toEqual(["a", "b"]);
  });

  test("a partial report shows no pass", async () => {
    expect(await entries(await visit("partial.html", "#view=requirements"))).toEqual(["echo: not run"]);
    expect(await (await visit("unknown.html", "#view=requirements")).locator(".requirements").count()).toBe(0);
  });
});
