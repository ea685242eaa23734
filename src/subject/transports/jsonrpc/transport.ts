import { type Answer, RESTARTED } from "../../answer.ts";
import { mistakeFinder, unsent } from "../../input-form.ts";
import { type Attempted, converse, oneAtATime } from "../../one-at-a-time.ts";
import { type Launch, launchFor } from "../../process/launch.ts";
import { envFor } from "../../process/run-to-exit.ts";
import { excerpt } from "../../protocol.ts";
import type { Request, Task } from "../../request.ts";
import type { Findings, Transport } from "../../subject.ts";
import { callIn } from "./messages.ts";
import { RpcServer } from "./server.ts";

/** JSON-RPC 2.0, a message a line on stdio, as MCP servers speak it. */
export const jsonrpc: Transport = {
  help: "calls a JSON-RPC server on its stdio",
  conversations: true,
  dialects: false,
  processPerCase: true,
  restarts: true,
  adapter: false,
  inputMistake: mistakeFinder(callIn),
  async open(launch, jobs) {
    const findings: Findings = { problems: [], warnings: [] };
    const onLog = (line: string): void => {
      findings.warnings[0] ??= `Lines on stdout that are not JSON-RPC messages were ignored. The first: ${excerpt(line)}`;
    };
    return oneAtATime(jobs, (task) => attempt(task, launch, onLog), findings);
  },
};

async function attempt(task: Task, launch: Launch, onLog: (line: string) => void): Promise<Attempted> {
  const scope = task.open?.();
  let server: RpcServer | undefined;
  const own = launchFor(launch, task, scope);
  const ask = async (request: Request): Promise<Answer> => {
    if (request.restart) {
      await server?.close(true);
      server = undefined;
      return RESTARTED;
    }
    const call = callIn(request);
    server ??= new RpcServer({ ...own, env: envFor(own, request) }, onLog);
    return server.call(call, scope);
  };
  let answers: Answer[] | undefined;
  try {
    answers = await converse(task, scope, (request) => ask(request).catch(unsent));
  } finally {
    const late = await server?.close(answers === undefined || answers.at(-1)?.type === "breakdown");
    if (late) answers = answers?.with(-1, late);
  }
  return { scope, answers: answers as Answer[] };
}
