import axe from "axe-core";
import { beforeAll, describe, expect, test } from "vitest";
import { writeLargeReports } from "../../../bench/large-reports.ts";
import { launchChromium } from "../../../scripts/chromium.ts";
import { visible } from "../../../src/text/visible.ts";
import { exec } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";
import { caseNames, soon, useBrowser } from "./browser.ts";
import { echo, gapsOf, HOSTILE, project, subject, suiteOf } from "./project.ts";

const EXACT = '{"name":"exact","2":1.0,"1":[-0,1e400,9007199254740993],"__proto__":0.10}';
const lines = (middle) => [..."abcdefghijklmnopqrstuvwxyz"].with(13, middle).join("\n");
const cases = [
  ...Array.from({ length: 70 }, (_, at) => echo(`bulk/${at}`, `filler ${at}`)),
  echo("text/words/one", "the quick fox\n", { description: "About a vixen", tags: ["zoo"] }),
  echo("text/words/two", "two"),
  { id: "text/long", input: "long", expect: { value: lines("middle") } },
  echo("text/accent", "caf\u00e9"),
  { id: "values/exact", input: "EXACT", expect: { value: "EXACT" } },
  echo("values/optional", "x", { requires: ["extra"] }),
  echo("values/off", "x", { disabled: "Not settled." }),
  { id: "talk", input: "hello", turns: [{ input: "again", expect: { value: "again" } }] },
  echo("crash", "boom"),
];
const space = project({
  "suite.json": JSON.stringify(suiteOf(cases)).replaceAll('"EXACT"', EXACT),
  "second.json": suiteOf([echo("only")], { name: "second" }),
  "gaps.json": gapsOf(
    { id: "words", reason: "Colours are mixed up.", link: "https://example.com/1", cases: ["text/words/one"] },
    { id: "old", reason: "Mended since.", cases: ["bulk/69", "nothing"] },
  ),
  "invigil.yaml": {
    format: "invigil/config@1",
    suites: ["suite.json", "second.json"],
    subjects: {
      alpha: { command: subject(`long=${JSON.stringify(lines("centre"))}`) },
      beta: {
        command: subject(
          `long=${JSON.stringify(lines("centre"))}`,
          'the quick fox\n="the brown fox\\n"',
          'caf\u00e9="cafe\u0301"',
          `exact=${EXACT.replace("993", "992")}`,
          "again=!refuse",
          "boom=!crash",
          "+basic",
        ),
        gaps: "gaps.json",
        suites: ["suite.json"],
      },
      ghost: { command: [process.execPath, "no-such-file.js"], suites: ["second.json"] },
    },
  },
  "hostile.json": suiteOf(
    HOSTILE.map((text) => ({ ...echo(text), description: text, tags: [text] })),
    { name: HOSTILE[0] },
  ),
  "hostile-gaps.json": gapsOf({
    id: HOSTILE[1],
    reason: HOSTILE[0],
    link: "javascript:window.hacked=1",
    cases: ["**"],
  }),
});

describeWith(["chromium"], "the page", () => {
  const visit = useBrowser(launchChromium, space, 900);
  const names = (page) => page.locator(".body .name > :is(span, a)").allTextContents();
  const row = (page, name) => page.getByRole("row").filter({ has: page.getByText(name, { exact: true }) });
  const focused = (page) => page.locator(":focus .name > :is(span, a)").allTextContents();

  beforeAll(() => space.invigil(["run", "--html", "page.html", "--out", "reports"]));

  test("opens from groups down to a case, with its input, difference, gap and a command that reruns it", async () => {
    const page = await visit("page.html");
    expect(await names(page)).toEqual(["bulk", "text", "values", "talk", "crash"]);
    expect(await row(page, "text").getByRole("gridcell").allTextContents()).toEqual(["3/4", "1/4"]);
    for (const name of ["text", "words"]) await row(page, name).click();
    expect(await row(page, "one").getByRole("gridcell").allTextContents()).toEqual(["pass", "gap"]);
    await row(page, "one").click();

    const panel = page.getByRole("dialog", { name: /text\/words\/ ?one/ });
    expect(await panel.locator(".question pre").allTextContents()).toEqual(["the quick fox\n", "the quick fox\n"]);
    expect(await panel.locator("mark").allTextContents()).toEqual(["quick", "brown"]);
    expect(await panel.innerText()).toMatch(/suite.json:1:\d+[\s\S]*beta[\s\S]*Colours are mixed up[\s\S]*alpha/);
    expect(await panel.getByRole("link").getAttribute("href")).toBe("https://example.com/1");

    const command = await panel.locator(".gap .command code").textContent();
    expect(command).toMatch(/^node \S+invigil.cjs run suite.json --subject beta --case text\/words\/one$/);
    expect((await exec("sh", ["-c", command], { cwd: space.path(".") })).stdout).toContain("GAP text/words/one");
  });

  test.each([
    ["WORDS/t", ["two"]],
    ["vixen", ["one"]],
    ["fox zoo", ["one"]],
    ["9007199254740993", ["exact"]],
    ["again", ["talk"]],
    [".*", []],
  ])("finds %s in ids, descriptions, tags and inputs", async (query, found) => {
    const page = await visit("page.html");
    await page.getByRole("searchbox").pressSequentially(query);
    await soon(() => caseNames(page)).toEqual(found);
    expect(await page.getByRole("status").textContent()).toMatch(new RegExp(`^${found.length} cases? of 79`));
  });

  test("filters for failures, gaps, unclaimed cases, disagreements and what everyone fails", async () => {
    const page = await visit("page.html");
    const filters = {
      Failures: ["69", "long", "accent", "exact", "talk", "crash"],
      Gaps: ["one"],
      Unclaimed: ["optional"],
      Disagreements: ["one", "accent", "exact", "talk", "crash"],
      "Everyone fails": ["long"],
    };
    for (const [name, found] of Object.entries(filters)) {
      await page.getByRole("link", { name: `${name} ${found.length}` }).click();
      await soon(() => caseNames(page)).toEqual(found);
    }
    await page.getByRole("combobox").selectOption("alpha");
    await page.getByRole("link", { name: "Failures 1" }).click();
    await row(page, "long").click();
    expect(await page.getByRole("dialog").innerText()).toContain(
      "All 2 that tried this case fail it, with the same answer",
    );
    await page.keyboard.press("Escape");
    await page.locator(".appendix li", { hasText: "Mended since" }).getByRole("link").click();
    await soon(() => caseNames(page)).toEqual(["69"]);
  });

  test("gives each view an address, and Back leads to the one before", async () => {
    const page = await visit("page.html");
    await page.getByRole("link", { name: /^Failures/ }).click();
    await soon(() => names(page)).toContain("exact");
    await page.getByRole("searchbox").fill("t");
    await row(page, "values").click();
    await row(page, "accent").click();
    await page.getByRole("dialog").waitFor();

    const again = await visit("page.html", new URL(page.url()).hash);
    expect(await names(again)).toEqual(["text", "long", "accent", "values", "talk"]);
    expect(await again.locator("dialog h2").textContent()).toBe("text/accent");
    await page.goBack();
    await soon(() => page.getByRole("dialog").count()).toBe(0);
    await page.goBack();
    await soon(() => page.getByRole("searchbox").inputValue()).toBe("");
    await page.goBack();
    await soon(() => names(page)).toEqual(["bulk", "text", "values", "talk", "crash"]);
  });

  test("says so when a link names what it does not have", async () => {
    const page = await visit("page.html", "#case=gone%&show=what&toggled=");
    expect(await page.locator(".notices").innerText()).toContain("This page has no case “gone%”");
    expect(await names(page)).toHaveLength(5);
  });

  test("works by keyboard alone", async () => {
    const page = await visit("page.html");
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press("/", "Tab", "Tab");
    expect(await focused(page)).toEqual(["bulk"]);
    await press("ArrowRight", "End");
    await soon(() => focused(page)).toEqual(["crash"]);
    await press("ArrowUp", "ArrowUp", "ArrowRight", "ArrowRight", "Enter");
    await soon(() => page.locator("dialog h2").allTextContents()).toEqual(["values/exact"]);
    await press("j", "j", "k");
    await soon(() => page.locator("dialog h2").allTextContents()).toEqual(["values/optional"]);
    await press("Escape");
    await soon(() => focused(page)).toEqual(["optional"]);
    await press("ArrowLeft", "ArrowLeft");
    await soon(() => page.locator(":focus").getAttribute("aria-expanded")).toBe("false");
  });

  test("shows numbers and members as they were written", async () => {
    const page = await visit("page.html", "#case=values/exact");
    expect((await page.locator(".question pre").first().textContent()).replace(/\s/g, "")).toBe(EXACT);
    expect(await page.locator("mark").allTextContents()).toEqual(["9007199254740993", "9007199254740992"]);
    expect(await page.locator(".rows").innerText()).toMatch(/at\s+\/1\/2/);
  });

  test.each([
    ["text/accent", /caf\\u00e9[\s\S]*cafe\\u0301/],
    ["text/long", /Show 10 more lines[\s\S]*middle[\s\S]*centre/],
    ["talk", /Opening[\s\S]*Turn 1[\s\S]*wrong answer at turn 1[\s\S]*the refusal No: again/],
    ["crash", /crashed[\s\S]*holds no stderr/],
    ["values/optional", /unclaimed\s+beta[\s\S]*Requires extra/],
    ["values/off", /disabled\s+alpha, beta[\s\S]*Not settled/],
    ["bulk/69", /stale\s+beta[\s\S]*Mended since/],
  ])("explains %s", async (id, text) => {
    const page = await visit("page.html", `#case=${id}`);
    expect(await page.getByRole("dialog").innerText()).toMatch(text);
  });

  test("shows problems, a subject that could not run, and each of several suites", async () => {
    const page = await visit("page.html");
    expect(await page.locator(".notices").innerText()).toMatch(
      /ghost could not be run[\s\S]*beta has 1 problem[\s\S]*"nothing"/,
    );
    expect(await page.locator(".score").last().innerText()).toMatch(
      /70 of 78[\s\S]*Does not conform[\s\S]*1 unclaimed/,
    );
    await page.getByRole("link", { name: "second" }).click();
    await soon(() => names(page)).toEqual(["only"]);
    expect(space.read("page.html")).not.toContain("secret in stderr");
  });

  test("keeps a partial report, and another version of the suite, from being taken for the whole", async () => {
    await space.run("part.json", { flags: ["--filter", "text/words/*"] });
    space.write("changed.json", suiteOf([echo("talk")]));
    await space.run("changed-report.json", { suite: "changed.json" });
    await space.invigil(["site", "part.json", "reports/demo.beta.json", "changed-report.json", "--out", "site"]);
    const page = await visit("site/index.html");
    expect(await page.locator(".notices").innerText()).toContain(
      "Not the whole suite. echo ran only filter text/words/*",
    );
    expect(await page.locator(".score").first().innerText()).toMatch(/2 of 2 selected[\s\S]*Conforms on a part/);
    expect(await row(page, "talk").getByRole("gridcell").allTextContents()).toEqual(["absent", "fail"]);
    expect(await page.locator(".tabs a").allTextContents()).toEqual([
      expect.stringMatching(/^demo [0-9a-f]{7}/),
      expect.stringMatching(/^demo [0-9a-f]{7}$/),
    ]);
    // With no suite at hand, a failure still has its input.
    await row(page, "talk").click();
    expect(await page.locator(".question pre").allTextContents()).toEqual(["again", "again"]);

    const badge = await page.getByText("badge", { exact: true }).first().getAttribute("href");
    expect(await (await visit(`site/${badge}`)).locator("text").allTextContents()).toEqual([
      "demo",
      "partial: 2/2 pass",
    ]);
  });

  describe("with hostile text", () => {
    beforeAll(async () => {
      const flags = ["--gaps", "hostile-gaps.json", "--html", "hostile.html", "--title", `</title>${HOSTILE[1]}`];
      const env = { NAME: HOSTILE[1], VERSION: HOSTILE[2] };
      await space.run("hostile-report.json", { suite: "hostile.json", twists: ["*=!refuse"], flags, env });
    });

    test("shows it as text, and each case's link and command lead to that case", async () => {
      const page = await visit("hostile.html");
      expect(await page.title()).toBe(`</title>${HOSTILE[1]}`);
      const links = await page.locator(".body a").evaluateAll((anchors) => anchors.map(({ href }) => href));
      expect(links).toHaveLength(HOSTILE.length);
      for (const [at, link] of links.entries()) {
        await page.goto(link);
        await soon(() => page.locator("dialog h2").allTextContents()).toEqual([visible(HOSTILE[at])]);
        const input = await page.locator(".question pre").first().textContent();
        expect(input).toBe(HOSTILE[at].split("\n").map(visible).join("\n"));
        expect(await page.locator("#page :is(img, script, [href^=javascript])").count()).toBe(0);
      }
      expect(await page.evaluate("window.hacked")).toBeUndefined();
      const command = await page.locator(".command code").textContent();
      const words = await exec("sh", ["-c", `node() { printf '%s\\n' "$@"; }; ${command}`]);
      expect(words.stdout).toContain(`\n--case\n${HOSTILE.at(-1)}\n`);
    });

    test("makes a badge that is well-formed", async () => {
      await space.invigil(["site", "hostile-report.json", "--out", "hostile-site"]);
      const href = await (await visit("hostile-site/index.html"))
        .getByText("badge", { exact: true })
        .getAttribute("href");
      const badge = await visit(`hostile-site/${href}`);
      expect(await badge.locator("svg > title").textContent()).toBe(
        `${HOSTILE[1]} on ${HOSTILE[0]}: 0/12 pass, 1 warning`,
      );
    });

    test("has a policy that would stop a script which did get in", async () => {
      space.write(
        "injected.html",
        space.read("hostile.html").replace("<body>", "<body><script>window.hacked=1</script>"),
      );
      expect(await (await visit("injected.html")).evaluate("window.hacked")).toBeUndefined();
      expect(visit.troubles.splice(0)).toEqual([expect.stringContaining("Content Security Policy")]);
    });
  });

  test("follows the system's theme until the reader picks one", async () => {
    const page = await visit("page.html", "", { colorScheme: "dark" });
    const isDark = () =>
      page.evaluate("Number(/\\d+/.exec(getComputedStyle(document.documentElement).backgroundColor)) < 128");
    expect(await isDark()).toBe(true);
    await page.getByRole("button", { name: "Theme: auto" }).click();
    await soon(isDark).toBe(false);
  });

  test.each([
    ["light", 1280],
    ["dark", 1280],
    ["light", 360],
    ["dark", 360],
  ])("in %s at %i pixels, fits the window and axe finds no violation", async (colorScheme, width) => {
    const page = await visit("page.html", "", { colorScheme, viewport: { width, height: 1400 } });
    await page.evaluate(axe.source);
    const views = {
      "show=failures": ".body a",
      "q=nothing-at-all": ".empty",
      "q=values": ".cell.disabled",
      "case=text/words/one": "mark",
    };
    for (const [fragment, sign] of Object.entries(views)) {
      await page.goto(new URL(`#${fragment}`, page.url()).href);
      await page.locator(sign).first().waitFor();
      const { violations, passes } = await page.evaluate("axe.run()");
      expect(
        violations.map(({ id, nodes }) => `${fragment}: ${id} ${nodes[0].html} ${nodes[0].failureSummary}`),
      ).toEqual([]);
      expect(passes.map(({ id }) => id)).toContain("color-contrast");
      expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(width);
    }
  });

  test("of 10 implementations and 20,000 cases draws only the rows near the window", async () => {
    writeLargeReports(space.path("large"));
    await space.invigil(["render", "large/reports", "--suite", "large/suite.json", "--html", "large.html"]);
    const page = await visit("large.html", "#groups=open");
    expect(await page.getByRole("treegrid").getAttribute("aria-rowcount")).toBe(String(1 + 40 + 800 + 20_000));
    for (const [y, name] of [
      [0, "case-0"],
      [375_500, "case-10000"],
      [1e7, "case-19999"],
    ]) {
      await page.evaluate(`scrollTo(0, ${y})`);
      await soon(() => caseNames(page)).toContain(name);
      expect(await page.getByRole("row").count()).toBeLessThan(70);
    }
    await page.getByRole("searchbox").fill("case-19999");
    await soon(() => caseNames(page)).toEqual(["case-19999"]);
  });
});
