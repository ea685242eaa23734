// `npx tsx bench/page.ts`, after a build: the report page for 10 implementations and 20,000 cases, in Chromium.
import { statSync, writeFileSync } from "node:fs";
import { availableParallelism, loadavg } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { launchChromium } from "../scripts/chromium.ts";
import { CASES, SUBJECTS, writeLargeReports } from "./large-reports.ts";
import { inProject, SCRATCH, secondsFor } from "./measure.ts";

const ROUNDS = 5;
const FRAMES = 300;
/** Pixels a frame: a fast flick, which brings some three new rows into each one. */
const SPEED = 120;

const folder = join(SCRATCH, "page");
writeLargeReports(folder);
const site = ["site", "page/reports", "--suite", "page/suite.json", "--out", "page/site"];
const making = secondsFor({ command: [process.execPath, inProject("dist/invigil.cjs"), ...site] });
const large = join(folder, "site/index.html");
const trivial = join(folder, "trivial.html");
writeFileSync(trivial, '<!doctype html><title>Trivial</title><p role="row" style="height: 700000px">One line.');

// These run in the page, as text: tsx would put calls to its own names into a function.
const PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))";
const SCROLLING = `(async () => {
  const times = [];
  for (let frame = 0; frame <= ${FRAMES}; frame++) {
    times.push(await new Promise(requestAnimationFrame));
    scrollBy(0, ${SPEED});
  }
  return times.slice(1).map((time, at) => time - times[at]);
})()`;

/** Milliseconds from an action to the first frame after it has had its effect. */
const timed = (page: Page, action: string, effect: string): Promise<number> =>
  page.evaluate(`(async () => {
    const start = performance.now();
    ${action};
    while (!(${effect})) await new Promise((done) => setTimeout(done));
    return (await ${PAINTED}) - start;
  })()`);

const browser = await launchChromium();
const samples = new Map<string, number[]>();
const note = (name: string, ...values: number[]): unknown =>
  samples.set(name, [...(samples.get(name) ?? []), ...values]);

for (let round = 0; round < ROUNDS; round++) {
  for (const [name, file] of Object.entries({ trivial, large })) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(pathToFileURL(file).href);
    note(`${name} load`, await page.evaluate<number>(PAINTED));
    if ((await page.locator("[role=row]").count()) === 0) throw new Error(`${file} shows no row`);
    if (file === large)
      note("open", await timed(page, 'location.hash = "groups=open"', "document.querySelector(\"[aria-level='3']\")"));
    note(`${name} frame`, ...(await page.evaluate<number[]>(SCROLLING)));
    if (file === large) {
      note(
        "search",
        await timed(page, 'location.hash = "q=case-19999"', 'document.querySelector(".status").textContent'),
      );
      note("case", await timed(page, 'document.querySelector(".body a").click()', 'document.querySelector("dialog")'));
    }
    await page.close();
  }
}
console.log(`Chromium ${browser.version()}, ${availableParallelism()} cores, load average ${loadavg()[0]?.toFixed(1)}`);
await browser.close();

function at(name: string, share = 0.5): number {
  const sorted = (samples.get(name) as number[]).toSorted((a, b) => a - b);
  return sorted[Math.floor(sorted.length * share)] as number;
}
const against = (name: string, share?: number): string => {
  const [ours, base] = [at(`large ${name}`, share), at(`trivial ${name}`, share)];
  return `${ours.toFixed(0)} ms, ${(ours / base).toFixed(1)} × a trivial page's ${base.toFixed(0)} ms`;
};
console.log(`${SUBJECTS} × ${CASES}: ${(statSync(large).size / 1e6).toFixed(1)} MB, made in ${making.toFixed(1)} s. Medians of ${ROUNDS} loads:
  rows on screen             ${against("load")}
  a frame, scrolling         ${against("frame")}
  the 95th percentile frame  ${against("frame", 0.95)}
  opening every group        ${at("open").toFixed(0)} ms
  the first search           ${at("search").toFixed(0)} ms
  opening a case             ${at("case").toFixed(0)} ms`);
