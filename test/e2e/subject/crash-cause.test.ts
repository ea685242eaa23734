import { expect, test } from "vitest";
import { StderrTail } from "../../../src/subject/process/stderr-tail.ts";
import { abridged } from "../../../src/text/crash.ts";
import { numbered, script, trial } from "../../support/subjects.ts";

const NOISE = "a log line\n".repeat(30);
const many = (frame) => frame.repeat(3000);

test.each([
  ["JavaScript", `/a.js:1\n^\n\nOops: THE CAUSE\n${many("    at f (/a.js:1:1)\n")}\nNode.js v20`],
  ["Python", `Traceback (most recent call last):\n  File "a.py", line 1\nlib.Oops: THE CAUSE\n${many("more of it\n")}`],
  ["Go", `panic: THE CAUSE\n\n${many("goroutine 1 [running]:\nmain.f()\n\t/a.go:1 +0x1\n\n")}`],
  ["Rust", `thread 'main' panicked at a.rs:1:1:\nTHE CAUSE\nstack backtrace:\n${many("   0: f\n      at a.rs:1\n")}`],
  [
    "Java",
    `Exception in thread "main" a.Oops\n\tat A.f(A.java:1)\nCaused by: a.B: THE CAUSE\n${many("\tat A.g(A.java:2)\n")}`,
  ],
])("keeps the cause of a crash in %s, however long the dump", (_, dump) => {
  for (const limit of [1000, 1e6]) {
    const tail = new StderrTail(limit);
    tail.push(Buffer.from(NOISE + dump));
    const shown = abridged(tail.text().split("\n"), 12);
    expect(shown.join("\n")).toContain("THE CAUSE");
    expect(shown.length).toBeLessThan(18);
  }
});

test("shows the end of output that names no cause", () => {
  expect(abridged([..."abcdefg"], 2)).toEqual(["… (5 more lines)", "f", "g"]);
  expect(abridged([..."abcdefg"], 2, 1)).toEqual(["a", "… (5 more lines)", "g"]);
});

test("the terminal shows what a Node.js subject threw", async () => {
  const source = script('if (r.input === 1) throw new Error("THE " + "CAUSE")', {
    before: "Error.stackTraceLimit = 50",
  });
  const run = await trial(numbered(2), source);
  expect([run.notPassed, run.stdout]).toEqual([{ c1: "crash" }, expect.stringContaining("Error: THE CAUSE")]);
});
