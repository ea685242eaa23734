import type { Answer, Breakdown } from "../../answer.ts";
import { type Attempted, converse } from "../../one-at-a-time.ts";
import type { Request, Scope, Task } from "../../request.ts";
import type { Sent } from "./client.ts";

export type HttpConversation = Attempted & { readonly final: Promise<readonly Answer[]> };

/** Asks a task's requests. In the end its answers stop at the first response that was followed by more bytes. */
export async function converseOverHttp(
  task: Task,
  scope: Scope | undefined,
  ask: (request: Request) => Promise<Sent>,
): Promise<HttpConversation> {
  const late: Promise<Breakdown | undefined>[] = [];
  const answers = await converse(task, scope, async (request) => {
    const sent = await ask(request);
    late.push(Promise.resolve(sent.late));
    return sent.answer;
  });
  // A failure is thrown again when the case is settled.
  scope?.quiet().catch(() => {});
  const final = Promise.all(late).then((causes) => {
    const turn = causes.findIndex((cause) => cause !== undefined);
    return turn < 0 ? answers : [...answers.slice(0, turn), causes[turn] as Breakdown];
  });
  return { scope, answers, final };
}
