import { printJson, quote } from "../../json/index.ts";
import type { Answer } from "../../subject/answer.ts";
import type { Launch } from "../../subject/process/launch.ts";
import { excerpt } from "../../subject/protocol.ts";
import { AdapterProcess, type RequestText } from "./adapter-process.ts";

export const ECHO = "invigil.echo";
export const UNKNOWN = "invigil.no-such-kind";

export const question = (kind: string, inputText: string): RequestText => `"kind":${quote(kind)},"input":${inputText}`;

export type ProbeReply =
  | { readonly type: "answered"; readonly answers: readonly Answer[] }
  /** The awaited line came only once the input had ended. */
  | { readonly type: "held"; readonly line: "greeting" | "answer" }
  | { readonly type: "unanswered"; readonly why: string };

/** Asks a fresh process, one question at a time unless `pipelined`, so that one bug fails only one check. */
export function ask(launch: Launch, questions: readonly RequestText[], pipelined = false): Promise<ProbeReply> {
  return AdapterProcess.use(launch, async (adapter): Promise<ProbeReply> => {
    const greeted = await adapter.waitFor("greeting", launch.startTimeoutMs);
    let answered = greeted;
    for (const batch of pipelined ? [questions] : questions.map((each) => [each])) {
      if (!answered) break;
      adapter.ask(batch);
      answered = await adapter.waitFor("answers", launch.timeoutMs);
    }
    if (answered) return { type: "answered", answers: adapter.answers as Answer[] };
    const { why } = adapter;
    adapter.child.endInput();
    const late = await adapter.waitFor(greeted ? "answers" : "greeting", launch.timeoutMs);
    return late ? { type: "held", line: greeted ? "answer" : "greeting" } : { type: "unanswered", why };
  });
}

export function printAnswer(answer: Answer): string {
  if (answer.type === "value") return `the value ${excerpt(printJson(answer.value))}`;
  if (answer.type === "bytes") return `the bytes ${excerpt(answer.base64)}`;
  if (answer.type !== "breakdown") return `a ${answer.type}`;
  return `${answer.reason === "fault" ? "a fault" : "a malformed answer"} (${excerpt(answer.detail)})`;
}
