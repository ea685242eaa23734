import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { afterAll, expect, test, vi } from "vitest";

vi.mock("node:child_process", async (original) => ({ ...(await original<object>()), spawnSync: vi.fn() }));
const platform = Object.getOwnPropertyDescriptor(process, "platform") as PropertyDescriptor;
afterAll(() => void Object.defineProperty(process, "platform", platform));

test("on Windows, taskkill gets the id of a process that runs, and never that of one that has exited", async () => {
  Object.defineProperty(process, "platform", { value: "win32" });
  const { killTree, spawnTree } = await import("../../../src/subject/process/process-tree.ts");
  Object.defineProperty(process, "platform", platform);
  const start = () =>
    spawnTree([process.execPath, "-e", "process.stdin.resume()"], { cwd: undefined, env: {}, stdio: "pipe" });
  const [ended, running] = [start(), start()];
  ended.stdin?.end();
  await once(ended, "exit");
  killTree(ended.pid);
  killTree(running.pid);
  running.stdin?.end();
  expect(vi.mocked(spawnSync).mock.calls.map(([, args]) => args)).toEqual([["/pid", String(running.pid), "/t", "/f"]]);
});
