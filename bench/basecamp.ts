// Basecamp's TypeScript SDK, whose cases mostly wait: with `concurrency`, the waits should overlap.
import assert from "node:assert/strict";
import { join } from "node:path";
import { DOMParser } from "@xmldom/xmldom";
import {
  type Figure,
  inProject,
  invigilRun,
  type Job,
  lastReport,
  ratio,
  readScratch,
  secondsFor,
  sideBySide,
} from "./measure.ts";

export function basecamp(corpora: string): Figure[] {
  const fixture = (file: string): string => inProject(`test/e2e/basecamp/${file}`);
  const job = (...options: string[]): Job => ({
    command: invigilRun(
      fixture("basecamp.suite.ts"),
      ...["--root", join(corpora, "basecamp"), "--gaps", fixture("typescript.gaps.yaml"), ...options],
      ...["--", process.execPath, inProject("dist/invigil.cjs"), "serve", fixture("adapter.ts")],
    ),
  });

  // Asked one at a time, each case has a time of its own, with no start-up in it.
  const serial = secondsFor(job("--isolate", "serial", "--junit", "junit.xml"));
  const cases = new DOMParser().parseFromString(readScratch("junit.xml"), "text/xml").getElementsByTagName("testcase");
  const slowest = Math.max(...Array.from(cases, (each) => Number(each.getAttribute("time"))));

  const [whole] = sideBySide(5, job());
  const { pass, gap } = lastReport().counts;
  assert.deepEqual([pass, gap], [54, 2]);
  const figure = ratio("Basecamp's TypeScript SDK, beside its slowest case", whole, slowest);
  return [{ ...figure, measured: `${figure.measured}, where one case at a time takes ${serial.toFixed(1)} s` }];
}
