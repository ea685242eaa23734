import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";

/** As a runner that has just started would, at one moment that is half a cycle from any real runner's. */
const moment = Date.now() + 50_000;
async function claimAsNewRunner() {
  vi.resetModules();
  const { claimPort } = await import("../../../../../src/subject/transports/http/port.ts");
  const clock = vi.spyOn(Date, "now").mockReturnValue(moment);
  return claimPort().finally(() => clock.mockRestore());
}

test("a server's port is none that the system gives to another program", async () => {
  const { port, release } = await claimAsNewRunner();
  release();
  // Linux gives ports from 32768, and macOS and Windows from 49152.
  expect(port).toBeLessThan(32768);
});

test("two runners never choose one port, though no server listens on it yet", async () => {
  const [first, second] = [await claimAsNewRunner(), await claimAsNewRunner()];
  first.release();
  const third = await claimAsNewRunner();
  for (const { release } of [second, third]) release();
  expect([second.port === first.port, third.port === first.port]).toEqual([false, true]);
});

test.for(["127.0.0.1", "::1"])("a port with a listener on %s is passed over", async (host, { skip }) => {
  const first = await claimAsNewRunner();
  first.release();
  const other = createServer().listen(first.port, host);
  onTestFinished(() => void other.close());
  await once(other, "listening").catch(() => skip());
  const second = await claimAsNewRunner();
  second.release();
  expect(second.port).not.toBe(first.port);
});

test("a server can have its port for both TCP and UDP", async () => {
  const { port, release } = await claimAsNewRunner();
  const sockets = [createServer().listen(port, "127.0.0.1"), createSocket("udp4").bind(port, "127.0.0.1")];
  await Promise.all(sockets.map((socket) => once(socket, "listening")));
  expect(sockets.map((socket) => socket.address().port)).toEqual([port, port]);
  for (const socket of sockets) socket.close();
  release();
});
