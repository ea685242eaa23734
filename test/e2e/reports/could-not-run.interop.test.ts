import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { launchChromium } from "../../../scripts/chromium.ts";
import { workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";
import { numbered, script, suiteOf } from "../../support/subjects.ts";
import { soon, useBrowser } from "./browser.ts";

describeWith(["chromium"], "run, then site", () => {
  const space = workspace({
    "s.json": suiteOf(numbered(2), { name: "s" }),
    "invigil.json": {
      format: "invigil/config@1",
      suites: ["s.json"],
      subjects: { first: { command: "node first.cjs" }, second: { command: "node second.cjs" } },
      out: "out",
    },
    "first.cjs": script(),
    "second.cjs": script(),
  });
  const visit = useBrowser(launchChromium, space);

  async function publish() {
    const { status } = await space.invigil(["run"]);
    expect((await space.invigil(["site", "out", "--config", "invigil.json", "--out", "site"])).status).toBe(0);
    const badges = [];
    for (const name of ["first", "second"])
      badges.push(await (await visit(`site/badges/s.${name}.svg`)).locator("text").last().textContent());
    const page = await visit("site/index.html");
    return { status, badges, text: () => page.locator("#page").innerText() };
  }

  test("the page and the badges say that one subject, and then all, could not run", async () => {
    const green = await publish();
    expect([green.status, green.badges]).toEqual([0, ["2/2 pass", "2/2 pass"]]);
    await soon(green.text).toContain("2 implementations held to 2 cases");
    expect(await green.text()).not.toMatch(/could not/i);

    rmSync(space.path("second.cjs"));
    const one = await publish();
    expect([one.status, one.badges]).toEqual([2, ["2/2 pass", "could not run"]]);
    await soon(one.text).toContain("1 more could not run");
    expect(await one.text()).toMatch(/second.*could not be run/);

    rmSync(space.path("first.cjs"));
    const none = await publish();
    expect([none.status, none.badges]).toEqual([2, ["could not run", "could not run"]]);
    await soon(none.text).toContain("first, second could not be run");
    expect(await none.text()).not.toMatch(/100|2\/2/);
  });
});
