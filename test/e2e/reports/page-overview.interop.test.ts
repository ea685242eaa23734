import { readFileSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import { beforeAll, describe, expect, test } from "vitest";
import { launchChromium } from "../../../scripts/chromium.ts";
import { printPage } from "../../../src/render/page/html.ts";
import { PROJECT } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";
import { caseNames, isInView, PHONE, soon, useBrowser } from "./browser.ts";
import { echo, gapsOf, project, subject, suiteOf } from "./project.ts";

const PREFIX = "the-reference-implementation-of-the-parser-built-with";
const NAMES = ["gcc", "clang", "msvc", "icc", "tcc", "zig", "gcc-lto"].map((end) => `${PREFIX}-${end}`);
const wrong = (id) => ({ id, input: id, expect: { value: "other" } });
const space = project({
  "suite.json": suiteOf([
    ...["a/1", "a/2", "b/1", "b/2", "b/3", "c/1"].map(wrong),
    ...Array.from({ length: 40 }, (_, at) => echo(`fine-${at}`)),
    echo("path", { list: [{ path: "C:\\dir" }] }),
    echo("quote", { text: 'say "hi"' }),
    echo("member", { "back\\slash": 1 }),
  ]),
  "gaps.json": gapsOf(
    { id: "first", reason: "One.", cases: ["a/*"] },
    { id: "second", reason: "Two.", cases: ["b/*", "fine-0", "fine-1"] },
  ),
  "flat.json": suiteOf([echo("one"), echo("two")]),
  "large.json": suiteOf(Array.from({ length: 1200 }, (_, at) => (at ? echo(`all/${at}`) : wrong("all/0")))),
  "seven.json": {
    format: "invigil/config@1",
    suites: ["large.json"],
    subjects: Object.fromEntries(NAMES.map((name) => [name, { command: subject() }])),
  },
});

describeWith(["chromium"], "the page's overview", () => {
  const visit = useBrowser(launchChromium, space);
  beforeAll(async () => {
    await space.run("report.json", { flags: ["--gaps", "gaps.json", "--html", "page.html"] });
    await space.run("flat-report.json", { suite: "flat.json", flags: ["--html", "flat.html"] });
    await space.invigil(["run", "--config", "seven.json", "--html", "seven.html"]);
  });

  test("shows a stored warning about the passes, on the score and above it", async () => {
    space.write("refusals.json", suiteOf([{ id: "a", input: "a", expect: { error: true } }]));
    await space.run("warned.json", { suite: "refusals.json", twists: ["*=!refuse"] });
    await space.invigil(["render", "warned.json", "--html", "warned.html"]);
    const page = await visit("warned.html");
    expect(await page.locator(".notices").textContent()).toContain("never gave a value");
    expect(await page.locator(".standing.gap").textContent()).toBe("conforms, with warnings");
  });

  test.each(["", "#subject=echo&gap=first", "#gap=second&q=1"])(
    "opens as many cases as a link counts, from %j",
    async (from) => {
      const page = await visit("page.html", from, { viewport: { width: 1280, height: 2400 } });
      const links = await page
        .locator(".filters a, .counts a, .appendix li > a")
        .evaluateAll((all) => all.map(({ hash, textContent }) => [hash, Number(/\d+/.exec(textContent))]));
      expect(links).toHaveLength(8);
      for (const [hash, count] of links) {
        await page.goto(new URL(hash, page.url()).href);
        await page.reload();
        expect([hash, (await caseNames(page)).length]).toEqual([hash, count]);
      }
    },
  );

  test.each([
    ["a gap's link", "", "2 cases"],
    ["a score's link", "", "2 stale"],
    ["Show all", "#q=fine", "Show all"],
  ])("moves the focus to the cases from %s", async (_, from, name) => {
    const page = await visit("page.html", from);
    const before = await page.getByRole("status").textContent();
    await page.getByRole("link", { name }).focus();
    await page.keyboard.press("Enter");
    await soon(() => page.getByRole("status").textContent()).not.toBe(before);
    expect(await page.locator(".cases:focus").count()).toBe(1);
    await page.keyboard.press("Tab");
    expect(await page.locator(":focus").textContent()).toMatch(/^All/);
    expect(await isInView(page.locator(":focus"))).toBe(true);
  });

  test.each([
    ["C:\\dir", "path"],
    ["C:\\\\dir", "path"],
    ['say "hi"', "quote"],
    ["back\\slash", "member"],
  ])("finds %s inside an object", async (query, id) => {
    const page = await visit("page.html");
    await page.getByRole("searchbox").fill(query);
    await soon(() => caseNames(page)).toEqual([id]);
  });

  test("undoes a whole search with each Back", async () => {
    const page = await visit("page.html");
    const box = page.getByRole("searchbox");
    await box.pressSequentially("fine");
    await box.press("Enter");
    await box.pressSequentially("-39");
    await soon(() => caseNames(page)).toEqual(["fine-39"]);
    for (const query of ["fine", ""]) {
      await page.goBack();
      await soon(() => box.inputValue()).toBe(query);
    }
    expect(await caseNames(page)).toContain("1");
  });

  test.each([
    ["a wide screen", {}],
    ["a phone", PHONE],
  ])("tells seven long names apart on %s, and keeps each ratio in its cell", async (_, options) => {
    const page = await visit("seven.html", "", options);
    const names = page.locator(".head b");
    expect(await names.allTextContents()).toEqual(NAMES.map((name) => name.replace(`${PREFIX}-`, "…")));
    const isCut = (all) =>
      all.map((each) => each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1);
    expect(await names.evaluateAll(isCut)).toEqual(NAMES.map(() => false));
    expect(await page.getByRole("columnheader", { name: NAMES[1] }).count()).toBe(1);

    const cells = page.locator(".group .cell");
    expect(await cells.allTextContents()).toEqual(NAMES.map(() => "1199/1200"));
    expect(await cells.evaluateAll(isCut)).toEqual(NAMES.map(() => false));
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(page.viewportSize().width);
  });

  test("tells apart long versions of one subject", async () => {
    for (const end of ["a", "b"])
      await space.run(`${end}.json`, {
        suite: "flat.json",
        env: { VERSION: `2.0.0-nightly.build.for.testing.${end}` },
      });
    await space.invigil(["render", "a.json", "b.json", "--html", "versions.html"]);
    expect(await (await visit("versions.html")).locator(".head small").allTextContents()).toEqual(["…a", "…b"]);
  });

  test.each([
    ["flat.html", "", 0],
    ["page.html", "#q=fine", 0],
    ["page.html", "", 1],
  ])("offers to open or close all only where there are groups: %s%s", async (file, fragment, links) => {
    const page = await visit(file, fragment);
    await page.locator(".body").waitFor();
    expect(await page.getByRole("link", { name: /^(Open|Close) all$/ }).count()).toBe(links);
  });

  test("holds the licences of its libraries, and shows none of that text", async () => {
    for (const name of ["preact", "diff"])
      expect(space.read("flat.html")).toContain(
        readFileSync(join(PROJECT, "node_modules", name, "LICENSE"), "utf8").trim(),
      );
    expect(await (await visit("flat.html")).locator("body").innerText()).not.toContain("Copyright");
  });

  describe("with subjects that could not run", () => {
    const unrun = ["ghost", "<b>other</b>"].map((name) => ({ suite: "demo", subject: name }));
    const cards = async (page) =>
      (await page.locator(".score").allInnerTexts()).map((text) => text.replace(/\s+/g, " "));

    test("says that there are no results when none could", async () => {
      space.write("none.html", printPage([], { unrun }));
      const page = await visit("none.html", "#case=one", PHONE);
      expect(await page.title()).toBe("Conformance: demo");
      expect(await page.locator(".notices").innerText()).toContain(
        "There are no results. ghost, <b>other</b> could not be run",
      );
      expect(await cards(page)).toEqual(["ghost on demo Could not run", "<b>other</b> on demo Could not run"]);
      await page.evaluate(axe.source);
      expect((await page.evaluate("axe.run()")).violations).toEqual([]);
    });

    test("counts them beside the others, so that a suite does not look green", async () => {
      await space.run("more.json", { suite: "large.json", flags: ["--case", "all/1"] });
      const second = space.json("more.json");
      const views = [space.json("flat-report.json"), { ...second, suite: { ...second.suite, name: "second" } }];
      space.write(
        "some.html",
        printPage(
          views.map((report) => ({ report })),
          { unrun },
        ),
      );
      const page = await visit("some.html");
      expect(await page.locator(".lede").innerText()).toBe("1 implementation held to 2 cases; 2 more could not run");
      expect(await page.locator(".tabs a").allTextContents()).toEqual(["demo2 of 3 failing", "second"]);
      expect((await cards(page)).map((text) => text.endsWith("Could not run"))).toEqual([false, true, true]);
    });
  });
});
