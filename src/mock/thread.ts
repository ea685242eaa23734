// The servers' thread. It has its own event loop, so that judging never delays a reply or the clocking of a request.
import { type MessagePort, workerData } from "node:worker_threads";
import { messageOf } from "../errors.ts";
import type { Operations, ServerLog } from "./messages.ts";
import { ScriptedServer } from "./server.ts";

const { port, done } = workerData as { port: MessagePort; done: Int32Array };
const servers = new Map<number, ScriptedServer>();

const operations: Operations = {
  async listen(id, origins) {
    const server = new ScriptedServer();
    const ports: number[] = [];
    try {
      while (ports.length < origins) ports.push(await server.listen());
    } catch (error) {
      await server.close();
      throw error;
    }
    servers.set(id, server);
    return ports;
  },
  async load(id, script) {
    (servers.get(id) as ScriptedServer).script = script;
  },
  close(id) {
    const server = servers.get(id) as ScriptedServer;
    servers.delete(id);
    return server.close();
  },
};

port.on("message", async ([name, ...args]: [keyof Operations, never, never]) => {
  try {
    const result = await operations[name](...args);
    const bodies = name === "close" ? (result as ServerLog).requests.flatMap(({ body }) => body?.buffer ?? []) : [];
    port.postMessage({ result }, bodies);
  } catch (error) {
    port.postMessage({ error: messageOf(error) });
  }
  Atomics.store(done, 0, 1);
  Atomics.notify(done, 0);
});
