import { describe, expect, test } from "vitest";
import { temporaryIn } from "../../support/invigil.ts";
import { numbered, trial } from "../../support/subjects.ts";

const EXEC = ["--transport", "exec"];
const echoing = (...inputs) => inputs.map((input, at) => ({ id: `c${at}`, input, expect: { value: input } }));

describe.skipIf(process.platform === "win32")("a subject can open its streams by name", () => {
  test("under exec, before or after its input has ended", async () => {
    const source = `const fs = require("node:fs");
      fs.writeFileSync("/dev/stderr", "by name\\n");
      fs.writeFileSync("/dev/stdout", fs.readFileSync("/dev/stdin"));`;
    const run = await trial(echoing("a", "", "x".repeat(1e6)), source, [...EXEC, "--stderr"]);
    expect([run.status, run.stderr.match(/by name/g)?.length]).toEqual([0, 3]);
  });

  test("under lines", async () => {
    const source = `const fs = require("node:fs");
      const say = (message) => fs.writeFileSync("/dev/stdout", JSON.stringify(message) + "\\n");
      fs.writeFileSync("/dev/stderr", "by name\\n");
      say({ invigil: 1, name: "subject" });
      require("node:readline").createInterface({ input: fs.createReadStream("/dev/stdin") })
        .on("line", (line) => say({ id: JSON.parse(line).id, value: JSON.parse(line).input }));`;
    const run = await trial(numbered(20), source, ["--stderr"]);
    expect([run.status, run.stderr]).toEqual([0, expect.stringContaining("by name")]);
  });
});

test("input that one process left unread does not reach the next", async () => {
  const source = 'const byte = Buffer.alloc(1); require("node:fs").readSync(0, byte); process.stdout.write(byte)';
  const cases = ["abc", "def", "ghi"].map((input) => ({ id: input, input, expect: { value: input[0] } }));
  expect((await trial(cases, source, [...EXEC, "--jobs", "1"])).status).toBe(0);
});

test("runs without a temporary folder", async () => {
  const env = temporaryIn("/no/such/folder");
  expect((await trial(echoing("a"), "process.stdin.pipe(process.stdout)", EXEC, { env })).status).toBe(0);
});
