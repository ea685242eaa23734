import { expect, test } from "vitest";
import { script, suiteOf, trial } from "../../support/subjects.ts";

test("a page of more wrong answers than the heap holds is an error, and no crash", async () => {
  const cases = [..."abcdef"].map((id) => ({ id, input: id, expect: { value: "x" } }));
  const source = script("say({ value: r.input.repeat(2e7) }); return true;");
  const { stdout, stderr, status } = await trial(suiteOf(cases), source, ["--timeout", "200", "--html", "page.html"], {
    env: { NODE_OPTIONS: "--max-old-space-size=256" },
  });
  expect(stdout).toContain("0 pass, 6 fail");
  expect(stderr).toContain("--max-old-space-size");
  expect(status).toBe(2);
});
