import axe from "axe-core";
import { beforeAll, expect, test } from "vitest";
import { launchChromium } from "../../../scripts/chromium.ts";
import { workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";
import { gapsOf, numbered, script, suiteOf } from "../../support/subjects.ts";
import { caseNames, PHONE, soon, useBrowser } from "./browser.ts";

const echo = (input) => ({ input, expect: { value: input } });
const LONG = "lorem ipsum ".repeat(40);
const PARTS = Array.from({ length: 8 }, (_, at) => `p${at + 1}`);

/** Skips one input, and spoils these. */
const subject = (...spoilt) =>
  script(`
    if (r.input === "skipped") return say({ skip: "known" });
    if (${JSON.stringify(spoilt)}.includes(r.input)) return say({ value: "spoilt " + r.input });`);

const space = workspace({
  "talk.json": suiteOf(
    [
      { id: "talk", ...echo("hello"), turns: ["apple", "berry", "cherry"].map(echo) },
      { id: "skipped", ...echo("skipped") },
      { id: "hard", ...echo("hard") },
      { id: "own", ...echo("own") },
      { id: "long", input: { text: `${LONG}GIVEN ${LONG}` }, expect: { matches: { text: `${LONG}WANTED ${LONG}` } } },
      { id: "parts", input: {}, expect: { matches: Object.fromEntries(PARTS.map((name) => [name, "x"])) } },
    ],
    { name: "talk" },
  ),
  "judged.mjs": `export default { name: "judged", kind: "echo", judge: () => ({ message: "The judge says no." }),
    cases: () => [{ id: "custom", input: null, expect: { custom: null } }, { id: "value", input: null, expect: { value: null } }] }`,
  "dead.json": suiteOf(numbered(1), { name: "dead" }),
  "gaps.json": gapsOf({ cases: ["skipped"] }),
  "a.cjs": subject("apple", "cherry", "hard", "own"),
  "b.cjs": subject("cherry", "hard"),
  "invigil.json": {
    format: "invigil/config@1",
    suites: ["talk.json", "judged.mjs", "dead.json"],
    subjects: {
      a: { command: "node a.cjs", gaps: "gaps.json", suites: ["talk.json"] },
      b: { command: "node b.cjs", gaps: "gaps.json", suites: ["talk.json"] },
      c: { command: "node b.cjs", suites: ["judged.mjs"] },
      gone: { command: "node gone.cjs", suites: ["dead.json"] },
    },
    out: "out",
    html: "run.html",
  },
});

describeWith(["chromium"], "the page", () => {
  const visit = useBrowser(launchChromium, space);
  beforeAll(async () => {
    await space.invigil(["run"]);
    await space.invigil(["render", "out/talk.a.json", "out/talk.b.json", "--html", "bare.html"]);
    await space.invigil(["run", "--subject", "a", "--case", "own", "--report", "part.json"]);
    await space.invigil(["render", "out/talk.a.json", "part.json", "--html", "again.html"]);
  }, 120_000);

  async function expectAccessible(page) {
    await page.evaluate(axe.source);
    expect((await page.evaluate(() => globalThis.axe.run())).violations).toEqual([]);
  }

  test.each(["run.html", "bare.html"])("%s marks each wrong turn, with its answer", async (file) => {
    const page = await visit(file, "#case=talk");
    await soon(() => page.locator(".outcome").first().locator(".wrong-turn").allInnerTexts()).toEqual([
      expect.stringMatching(/^Turn 1\s+wrong answer.*spoilt apple/s),
      expect.stringMatching(/^Turn 3\s+wrong answer.*spoilt cherry/s),
    ]);
    await expectAccessible(page);
  });

  test("says at each turn of the case who failed it", async () => {
    const page = await visit("run.html", "#case=talk", PHONE);
    await soon(async () => (await page.locator(".panel h3").allTextContents()).map((text) => text.trim())).toEqual([
      "Opening",
      "Turn 1 failed by a",
      "Turn 2",
      "Turn 3 failed by a, b",
      "Answers",
    ]);
    expect(await page.locator(".panel").innerText()).not.toContain("the same answer");
  });

  test.each(["apple", "cherry"])("finds the input %s of a conversation without the suite", async (word) => {
    const page = await visit("bare.html", `#q=${word}`);
    await soon(() => caseNames(page)).toEqual(["talk"]);
  });

  test("takes a case that all skip for a gap, and not for the suite's mistake", async () => {
    const page = await visit("run.html", "#show=everyone");
    await soon(() => caseNames(page)).toEqual(["talk", "hard", "long", "parts"]);
    const gaps = await visit("run.html", "#show=gaps&case=skipped");
    await soon(() => caseNames(gaps)).toEqual(["skipped"]);
    expect(await gaps.locator(".panel").innerText()).not.toContain("Check that the case");
  });

  test("does not count a rerun as one more implementation that fails", async () => {
    const page = await visit("again.html", "#case=own");
    await soon(() => page.locator(".outcome .who").innerText()).toMatch(/^a, a /);
    expect(await page.locator(".panel .notice").count()).toBe(0);
  });

  test("has a tab for a suite that nobody could run", async () => {
    const page = await visit("run.html");
    await page.getByRole("link", { name: /dead\s*could not run/ }).click();
    await soon(() => page.locator("main").innerText()).toContain("There are no results. gone could not be run.");
    await expectAccessible(page);
    await page.getByRole("link", { name: /^talk/ }).click();
    await soon(() => caseNames(page)).toContain("hard");
  });

  test("shows where a pattern's long text differs, and every failed part", async () => {
    const long = await visit("run.html", "#case=long");
    await soon(() => long.locator(".outcome").innerText()).toMatch(/WANTED.*GIVEN/s);
    const parts = await visit("run.html", "#case=parts");
    await soon(async () => (await parts.locator(".outcome").innerText()).match(/\/p\d/g)).toEqual(
      PARTS.map((name) => `/${name}`),
    );
  });

  test.each(["custom", "value"])("gives a judge's message for the case %s, with no equal sides", async (id) => {
    const page = await visit("run.html", `#suite=judged&case=${id}`);
    await soon(() => page.locator(".outcome").innerText()).toContain("The judge says no.");
    expect(await page.locator(".outcome").innerText()).not.toMatch(/expected\s+null/);
  });
});
