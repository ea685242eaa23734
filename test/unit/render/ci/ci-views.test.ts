import { expect, test } from "vitest";
import { printAnnotations } from "../../../../src/render/ci/annotations.ts";
import { junitChunks } from "../../../../src/render/ci/junit.ts";
import { printSideBySide } from "../../../../src/render/terminal/side-by-side.ts";
import { seal } from "../../../../src/report/seal.ts";

const reportOf = (subject, verdicts, suite = "s") =>
  seal({
    suite: { name: suite, digest: "d" },
    subject: { name: subject },
    results: Object.entries(verdicts).map(([id, verdict]) =>
      verdict === "fail" ? { id, case: id, verdict, reason: "timeout" } : { id, case: id, verdict: "pass" },
    ),
    problems: [],
  });
const failing = (subject, count, suite = "s") => ({
  report: reportOf(subject, Object.fromEntries(Array.from({ length: count }, (_, n) => [`c${n}`, "fail"])), suite),
});
const annotated = (views, unrun = []) =>
  printAnnotations(views, unrun, ".")
    .match(/(?<=^::error title=)\w+/gm)
    .join("");

test("subjects share ten annotations, however many suites they have, and none is wasted", () => {
  expect(annotated([failing("a", 50), failing("b", 50)])).toBe("aaaaabbbbb");
  expect(annotated([failing("a", 50), failing("b", 0), failing("c", 2)], [{ suite: "s", subject: "d" }])).toBe(
    "daaaaaaacc",
  );
  expect(annotated([...[..."tuvwxyz"].map((suite) => failing("a", 9, suite)), failing("b", 9)])).toBe("aaaaabbbbb");
  expect(annotated([..."abcdefghijkl"].map((name) => failing(name, 3)))).toBe("abcdefghij");
});

const printJUnit = (views, unrun) => [...junitChunks(views, unrun)].join("");

test("a classname's last dot lies between the suite and the subject", () => {
  const xml = printJUnit([failing("node-20.1", 1, "toml@1.0.0")], [{ suite: "s", subject: "a.b" }]);
  expect(xml.match(/(?<=classname=")[^"]*/g)).toEqual(["toml@1.0.0.node-20_1", "s.a_b"]);
});

test("JUnit has a run's durations in seconds, and makes none up for a stored report", () => {
  const durations = { total: 1.5, ofCase: (id) => (id === "c0" ? 0.25 : 0) };
  const times = printJUnit([{ ...failing("a", 2), durations }], []).match(/(?<= time=")[^"]*/g);
  expect(times).toEqual(["1.500", "1.500", "0.250", "0.000"]);
  expect(printJUnit([failing("a", 2)], [])).not.toContain(" time=");
});

const tableOf = (...reports) => printSideBySide(reports, (_style, text) => text);

test("the table aligns wide characters, and lists the ungrouped cases that differ", async () => {
  const table = await tableOf(
    reportOf("日本語", { same: "fail", 漢字: "pass", fine: "pass" }),
    reportOf("b", { same: "fail", 漢字: "fail", fine: "pass" }),
  );
  expect(table).toBe(`s      日本語      b
────────────────────
漢字     pass   fail
────────────────────
pass        2      1
fail        1      2`);
});

test("the table sums up groups, and lists only the cases that have none", async () => {
  const table = await tableOf(
    reportOf("a", { "g/1": "pass", lone: "pass" }),
    reportOf("b", { "g/1": "fail", lone: "fail" }),
  );
  expect(table).toMatch(/\ng +1\/1 +0\/1\n\(no group\) +1\/1 +0\/1\n─+\nlone +pass +fail\n─+\npass/);
});
