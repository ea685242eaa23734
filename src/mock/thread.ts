// The servers' thread. It has its own event loop, so that judging never delays a reply or the clocking of a request.
import { type MessagePort, workerData } from "node:worker_threads";
import { messageOf } from "../errors.ts";
import type { ChosenReply, Operations, Question, ServerLog } from "./messages.ts";
import { ScriptedServer } from "./server.ts";

const { port, questions, done } = workerData as { port: MessagePort; questions: MessagePort; done: Int32Array };
const servers = new Map<number, ScriptedServer>();

const operations: Operations = {
  async listen(id, origins) {
    const server = new ScriptedServer((index, request) =>
      questions.postMessage([id, index, request] satisfies Question),
    );
    const ports: number[] = [];
    try {
      for (const certificate of origins) ports.push(await server.listen(certificate));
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
  beginTurn: (id, turn, isRestart) => (servers.get(id) as ScriptedServer).beginTurn(turn, isRestart),
  close(id) {
    const server = servers.get(id) as ScriptedServer;
    servers.delete(id);
    return server.close();
  },
};

questions.on("message", ([id, index, reply]: ChosenReply) => servers.get(id)?.onChoice(index, reply));

port.on("message", async ([name, ...args]: [keyof Operations, never, never, never]) => {
  try {
    const result = await (operations[name] as (...given: never[]) => Promise<unknown>)(...args);
    const bodies = name === "close" ? (result as ServerLog).requests.flatMap(({ body }) => body?.buffer ?? []) : [];
    port.postMessage({ result }, bodies);
  } catch (error) {
    port.postMessage({ error: messageOf(error) });
  }
  Atomics.store(done, 0, 1);
  Atomics.notify(done, 0);
});
