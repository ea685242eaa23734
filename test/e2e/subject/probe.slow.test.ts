import { expect, test } from "vitest";
import { FlushWatch } from "../../../src/subject/transports/lines/flush-watch.ts";
import { numbered, script, trial } from "../../support/subjects.ts";

test("performs a slow case once, although the subject is probed meanwhile", async () => {
  const body = `fs.appendFileSync("log", r.kind + "\\n");
    while (r.kind === "echo" && !fs.readFileSync("log", "utf8").includes("invigil.echo\\ninvigil.echo")) sleep(20);`;
  const run = await trial(numbered(1), script(body), ["--timeout", "30"]);
  expect([run.status, run.read("log")]).toEqual([0, "echo\ninvigil.echo\ninvigil.echo\n"]);
});

const HOLD = 'held += JSON.stringify({ id: r.id, value: r.input }) + "\\n"; return true';
const STRICT = 'if (r.kind !== "echo") process.exit(9);';

test.each([
  ["answers the probe", HOLD, "600"],
  ["crashes on the probe", STRICT + HOLD, "0.3"],
])("tells a subject that does not flush and %s", async (_, body, timeout) => {
  const source = script(body, { before: 'let held = "";', after: "write(held)" });
  const run = await trial(numbered(3), source, ["--timeout", timeout]);
  expect([run.status, run.stderr]).toEqual([2, expect.stringContaining("answers only when its input ends")]);
});

/** Lets two processes in a row time out. `answers` tells whether one then answers, given whether its input has ended. */
async function timeOutTwice(answers) {
  const watch = new FlushWatch({ timeoutMs: 1000, dialect: {} } as never, () => false);
  for (let time = 0; time < 2; time++) {
    const worker = { beforeKill: undefined, nextSign: async (_, ended) => (answers(ended) ? "answer" : undefined) };
    const work = Promise.resolve()
      .then(() => worker.beforeKill())
      .then(() => ({ cause: { reason: "timeout" } }));
    await watch.during(worker as never, work as never, 0);
  }
}

test("does not take a case that ends just after its timeout for a missing flush", async () => {
  await expect(timeOutTwice(() => true)).resolves.toBeUndefined();
  await expect(timeOutTwice((ended) => ended)).rejects.toThrow("answers only when its input ends");
});
