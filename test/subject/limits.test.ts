import { truncateSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { workspace } from "../support/invigil.ts";
import { ECHO, numbered, script, suiteOf, trial } from "../support/subjects.ts";

const env = { NODE_OPTIONS: "--max-old-space-size=256" };
const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);

describe("with the heap capped at 256 MB", () => {
  test("a gigabyte on stderr changes no verdict", async () => {
    const flood = `const block = Buffer.alloc(1 << 20, "x");
      for (let left = 1 << 30; left > 0; ) try { left -= fs.writeSync(2, block); } catch {}
      fs.writeSync(2, "\\nthe end"); process.exit(7)`;
    const run = await trial(numbered(1), script(flood), ["--timeout", "200"], { env });
    expect([run.verdicts, run.stdout]).toEqual([{ c0: "crash" }, expect.stringContaining("the end")]);
    const chatty = await trial(
      numbered(30),
      script('process.stderr.write("y".repeat(1 << 20))'),
      ["--timeout", "200"],
      { env },
    );
    expect(chatty.report.counts.pass).toBe(30);
  });

  test.each([
    [
      "an endless line",
      `write('{"id":' + r.id + ',"value":"'); for (;;) write("x".repeat(1 << 20))`,
      "limit of 32 MiB. --max-line",
    ],
    [
      "100,000 levels",
      `write('{"id":' + r.id + ',"value":' + "[".repeat(1e5) + "]".repeat(1e5) + "}\\n"); return true`,
      "limit of 1000 levels",
    ],
  ])("%s costs one case", async (_, action, message) => {
    const run = await trial(numbered(5), script(`if (r.input === 2) { ${action} }`), ["--timeout", "200"], { env });
    expect([run.notPassed, run.stdout]).toEqual([{ c2: "protocol" }, expect.stringContaining(message)]);
  });

  test("endless output under exec costs one case", async () => {
    const source = `const fs = require("node:fs"); const input = fs.readFileSync(0, "utf8");
      if (input === "1") for (;;) try { fs.writeSync(1, "x".repeat(1 << 16)); } catch {}
      fs.writeSync(1, input)`;
    const run = await trial(
      suiteOf(numbered(3), { stdout: "json" }),
      source,
      ["--transport", "exec", "--timeout", "200"],
      { env },
    );
    expect([run.notPassed, run.stdout]).toEqual([{ c1: "protocol" }, expect.stringContaining("32 MiB")]);
  });

  test.each([
    ["big.json", 129, "limit of 128 MiB"],
    ["big.yaml", 9, "limit of 8 MiB"],
  ])("%s of %i MiB is refused", async (name, size, message) => {
    const space = workspace({ [name]: "" });
    truncateSync(space.path(name), size << 20);
    const run = await space.invigil(["list", name], { env });
    expect([run.status, run.stderr]).toEqual([
      2,
      expect.stringMatching(new RegExp(`^${name} .*${message}\n.*--max-file`)),
    ]);
  });

  const bomb = (seed) =>
    `a0: &a0 ${seed}\n${Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`).join("\n")}`;
  test.each([
    ["an alias bomb", "a.yaml", bomb("x"), /^a.yaml:\d+:\d+ +aliases expand past the limit/],
    ["an alias bomb of long text", "a.yaml", bomb("x".repeat(1e6)), /^a.yaml:[1-4]:\d+ +aliases expand past the limit/],
    ["an alias inside its anchor", "a.yaml", "a: &a [*a]", /^a.yaml:1:8 +an alias stands inside its own anchor/],
    ["deep JSON", "a.json", nested(1e5), /^a.json:1:\d+ +nested past the limit/],
    ["deep YAML", "a.yaml", nested(1e5), /^a.yaml:1:\d+ .*nested/],
  ])("%s is refused", async (_, name, text, message) => {
    const run = await workspace({ [name]: text }).invigil(["list", name], { env });
    expect([run.status, run.stderr]).toEqual([2, expect.stringMatching(message)]);
  });
});

describe("options move the limits", () => {
  test("--max-depth, up to its own limit", async () => {
    const deep = nested(1990);
    const text = `{"format":"invigil/suite@1","name":"s","kind":"k","cases":[{"id":"a","input":${deep},"expect":{"value":${deep}}},{"id":"b","input":${deep},"expect":{"value":[${deep}]}}]}`;
    const space = workspace({ "suite.json": text, "subject.cjs": ECHO });
    const run = (...flags) =>
      space.invigil([
        "run",
        "suite.json",
        "--report",
        "r.json",
        "--junit",
        "j.xml",
        ...flags,
        "--",
        "node",
        "subject.cjs",
      ]);
    expect(await run()).toMatchObject({ status: 2, stderr: expect.stringContaining("1000 levels") });
    expect((await run("--max-depth", "2000")).stdout).toContain("1 pass, 1 fail");
  });

  test("--max-line", async () => {
    const cases = [{ id: "a", expect: { any: true } }];
    const source = script('return say({ value: "x".repeat(33 << 20) })');
    expect((await trial(cases, source, ["--timeout", "200"])).verdicts).toEqual({ a: "protocol" });
    expect((await trial(cases, source, ["--timeout", "200", "--max-line", "34"])).verdicts).toEqual({ a: "pass" });
  });

  test("--max-file", async () => {
    expect((await trial(numbered(100), script(), ["--max-file", "0.001"])).stderr).toContain("limit of 0.001 MiB");
  });

  test("--max-stderr", async () => {
    const source = script('fs.writeSync(2, "first\\n" + "x".repeat(2000) + "\\nlast"); process.exit(7)');
    expect((await trial(numbered(1), source)).stdout).toContain("first");
    const { stdout } = await trial(numbered(1), source, ["--max-stderr", "1"]);
    expect(stdout).toContain("last");
    expect(stdout).not.toContain("first");
  });
});
