import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { doctor } from "./findings.ts";

const faulty = (flaw) => [process.execPath, join(import.meta.dirname, "faulty-adapter.js"), flaw];

describe("doctor", () => {
  test.each(["none", "logs"])("finds nothing to fix in a sound adapter (%s)", async (flaw) => {
    expect((await doctor(faulty(flaw))).ok).toHaveLength(12);
  });

  test("does not call ok what it cannot check without an echo", async () => {
    const { ok, failed, output } = await doctor(faulty("no-echo"));
    expect(ok).toEqual(["greeting", "flushing", "unknown kind", "end of input", "pipelining", "long lines"]);
    expect(failed).toEqual([]);
    expect(output).toContain("not checked: needs the optional kind invigil.echo");
  });

  test.each([
    ["no-greeting", ["greeting"], "no greeting: the adapter exited with status 0"],
    ["version-2", ["greeting"], "is not of protocol version 1"],
    ["dies", ["greeting"], "the adapter exited with status 1"],
    ["throws-on-unknown", ["unknown kind"], "no answer: the adapter exited with status 1"],
    ["refuses-unknown", ["unknown kind"], "it got a refusal, not a fault"],
    ["ignores-kind", ["unknown kind"], 'it got the value "hello-world", not a fault'],
    ["own-ids", ["unknown kind"], "has an id that was never sent"],
    ["indents", ["unknown kind"], "This line on stdout is not a protocol message"],
    ["lingers", ["end of input"], "still running 2 s later"],
    ["exits-3", ["end of input"], "exited with status 3"],
    ["chunk-as-line", ["pipelining", "long lines"], "take a line at a time"],
    ["doubles", ["big numbers"], "9007199254740993 came back as the value 9007199254740992"],
    ["no-decimal-point", ["1.0"], "1.0 came back as the value 1"],
    ["well-formed", ["surrogates"], '"\\ud800" came back as the value "\ufffd"'],
    ["drops-null", ["null, NUL, __proto__"], '{"a":null} came back as the value {}'],
    ["bytes-as-text", ["bytes"], "never decode the bytes as text"],
  ])("finds the flaw %s, and no other", async (flaw, checks, words) => {
    const { failed, output } = await doctor(faulty(flaw));
    expect(failed).toEqual(checks);
    expect(output).toContain(words);
  });

  test("shows the cause from stderr, as inert text", async () => {
    const { output } = await doctor(faulty("dies"));
    expect(output).toContain("\\u001b[2Jcannot find the library");
    expect(output).not.toContain("\u001b");
  });

  test("examines each adapter of a config, after its build, and fails if any has a flaw", async () => {
    const { invigil } = workspace({
      "invigil.json": {
        format: "invigil/config@1",
        suites: ["unused.yaml"],
        subjects: {
          lossy: { command: faulty("doubles") },
          built: {
            build: [process.execPath, "-e", "fs.copyFileSync(process.argv[1], 'built.mjs')", faulty("none")[1]],
            command: [process.execPath, "built.mjs"],
          },
          filter: { command: ["cat"], transport: "exec" },
        },
      },
    });
    const all = await invigil(["doctor"]);
    expect(all.status).toBe(1);
    expect(all.stdout.match(/^\d+ ok.*/gm)).toEqual([
      "11 ok, 1 to fix, 0 not checked",
      "12 ok, 0 to fix, 0 not checked",
    ]);
    const filter = await invigil(["doctor", "--subject", "filter"]);
    expect(filter).toMatchObject({ status: 2, stderr: expect.stringContaining("there is no adapter to test") });
  });

  test.each([
    [["--", "no-such-program-anywhere"], "there is no such program"],
    [["--"], 'no command follows "--"'],
    [[], "invigil doctor -- COMMAND"],
    [["node", "adapter.js"], 'goes after "--"'],
  ])("cannot run with %j", async (args, words) => {
    const { status, stderr } = await workspace().invigil(["doctor", ...args]);
    expect(stderr).toContain(words);
    expect(status).toBe(2);
  });
});
