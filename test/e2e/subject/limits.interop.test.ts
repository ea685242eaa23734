import { truncateSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { numbered, script, suiteOf, trial } from "../../support/subjects.ts";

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
    ["an alias inside its anchor", "a.yaml", "a: &a [*a]", /^a.yaml:1:8 +an alias is inside its own anchor/],
    ["deep JSON", "a.json", nested(1e5), /^a.json:1:\d+ +nested past the limit/],
    ["deep YAML", "a.yaml", nested(1e5), /^a.yaml:1:\d+ .*nested/],
  ])("%s is refused", async (_, name, text, message) => {
    const run = await workspace({ [name]: text }).invigil(["list", name], { env });
    expect([run.status, run.stderr]).toEqual([2, expect.stringMatching(message)]);
  });
});
