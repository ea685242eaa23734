import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { exec, PROJECT, workspace } from "../../support/invigil.ts";

const ADAPTER = pathToFileURL(join(PROJECT, "dist/adapter.js"));

/** Gives all the requests at once to an adapter with this handler, and returns its answers in the order that they came. */
async function served(concurrency: unknown, handler: string, requests: object[]) {
  const { folder } = workspace({
    "adapter.mjs": `import { serve } from "${ADAPTER}";
      const pause = (ms) => new Promise((done) => setTimeout(done, ms));
      let [running, most, release] = [0, 0];
      serve({ name: "a", concurrency: ${JSON.stringify(concurrency)}, kinds: { k: ${handler} } });`,
  });
  const input = requests.map((request, at) => `${JSON.stringify({ id: at + 1, kind: "k", ...request })}\n`).join("");
  const outcome = await exec("node", ["adapter.mjs"], { cwd: folder, input });
  const answers = outcome.stdout.split("\n").slice(1, -1);
  return { ...outcome, answers: answers.map((line) => JSON.parse(line)) };
}

test.each([
  [undefined, 1],
  [3, 3],
])("with concurrency %s, %i handlers run at once, and all answer before the exit", async (concurrency, most) => {
  const handler = "async () => { most = Math.max(most, ++running); await pause(5); running--; return most; }";
  const { answers, status } = await served(concurrency, handler, Array(10).fill({}));
  expect([status, answers.length, answers.at(-1).value]).toEqual([0, 10, most]);
});

test("a handler that waits holds back neither later requests nor their answers", async () => {
  const handler = "(n) => n === 0 ? new Promise((done) => { release = done; }) : n === 2 ? release(0) : pause(1)";
  const requests = [0, 1, 2].map((input) => ({ input }));
  const { answers } = await served(2, handler, requests);
  expect(answers.map(({ id }) => id)).toEqual([2, 3, 1]);
});

test("a conversation's turns stay in order, and the context has url, folder and last", async () => {
  const handler = `async (ms, { state, url, folder, last }) => {
    await pause(ms);
    return [(state.seen = (state.seen ?? "") + ms), url ?? null, folder ?? null, last];
  }`;
  const { answers } = await served(4, handler, [
    { input: 30, conversation: 1, url: "u", folder: "f" },
    { input: 1, conversation: 1, last: true },
    { input: 2 },
  ]);
  expect(answers.sort((a, b) => a.id - b.id).map(({ value }) => value)).toEqual([
    ["30", "u", "f", false],
    ["301", null, null, true],
    ["2", null, null, true],
  ]);
});

test.each([0, 1.5])("refuses a concurrency of %s", async (concurrency) => {
  const { status, stderr } = await served(concurrency, "() => 1", []);
  expect(status).toBe(2);
  expect(stderr).toContain("concurrency must be a whole number, 1 or more");
});
