import { join } from "node:path";
import { expect, test } from "vitest";
import { PROJECT, workspace } from "../../support/invigil.ts";
import { OUR_SPEC } from "./participants.ts";
import { counts, specCopy } from "./runs.ts";

/** Runs a participant that reads its own copy of the spec and all of its input, and prints only at its end. */
function runBatch(flags, { twist = "", ending = "" } = {}) {
  const spec = specCopy();
  spec.write(
    "batch.mjs",
    `import { text } from "node:stream/consumers";
import { answer } from ${JSON.stringify(join(PROJECT, "dist/funora.js"))};
process.env.FUNORA_SPEC_DIR = ${JSON.stringify(OUR_SPEC)};
const cases = (await text(process.stdin)).split("\\n").filter(Boolean).map((line) => JSON.parse(line));
const answers = cases.map((asked) => { const given = answer(asked); ${twist}; return JSON.stringify(given); });
console.log(answers.reverse().join("\\n"));
${ending}`,
  );
  return spec.run([process.execPath, "batch.mjs"], flags, "funora@upstream");
}

test("a participant that reads its own spec, and all of its input first, passes every case", async () => {
  const { status, report } = await runBatch([]);
  expect([status, report.suite.name, report.counts]).toEqual([0, "funora@upstream", counts({ pass: 63 })]);
});

test("it can be asked again, and in several jobs", async () => {
  const { status, report } = await runBatch(["--filter", "resume/*", "--repeat", "2", "--jobs", "2"]);
  expect([status, report.problems]).toEqual([0, []]);
});

test("a wrong refusal and a crash each cost their own case", async () => {
  const twist = `if (asked.vector === "serialize.accept[0]") process.exit(3);
    if (asked.vector === "serialize.reject[0]") given.value = "TypeError"`;
  const { failures, report } = await runBatch(["--filter", "serialize/*"], { twist });
  expect([Object.values(failures), report.problems]).toEqual([["crash", "mismatch"], []]);
});

test("a failing exit status after the answers fails the run", async () => {
  const { status, report } = await runBatch(["--filter", "resume/*"], {
    ending: "if (cases.length) process.exitCode = 3",
  });
  expect([status, report.counts.fail, report.problems[0].reason]).toEqual([1, 0, "crash"]);
});

test("a module whose dialect has batch may have no conversation", async () => {
  const space = workspace({
    "s.mjs": `export default { name: "s", kind: "k", dialect: () => ({ batch: true, encode() {}, decode() {} }),
      cases: () => [{ id: "a", turns: [{ expect: { any: true } }] }] };`,
  });
  const { status, stderr } = await space.invigil(["run", "s.mjs", "--", "node"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("cannot hold a conversation")]);
});

test("another variant is refused", async () => {
  const { status, stderr } = await specCopy().run(undefined, [], "funora@v2");
  expect([status, stderr]).toEqual([2, expect.stringContaining("Its one variant is upstream")]);
});
