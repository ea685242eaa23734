import { printJson, quote } from "../json/print.ts";
import type { Answer } from "../subject/answer.ts";
import type { Launch } from "../subject/process/launch.ts";
import { excerpt } from "../subject/protocol.ts";
import { AdapterProcess, type Question } from "./adapter-process.ts";

export const ECHO = "invigil.echo";
export const UNKNOWN = "invigil.no-such-kind";

export const question = (kind: string, inputText: string): Question => `"kind":${quote(kind)},"input":${inputText}`;

export type Reply =
  | { readonly type: "answered"; readonly answers: readonly Answer[] }
  /** The awaited line came only once the input had ended. */
  | { readonly type: "held"; readonly line: "greeting" | "answer" }
  | { readonly type: "unanswered"; readonly why: string };

/** Asks a fresh process, one question at a time unless `pipelined`, so that one bug fails only one check. */
export function ask(launch: Launch, questions: readonly Question[], pipelined = false): Promise<Reply> {
  return AdapterProcess.use(launch, async (adapter): Promise<Reply> => {
    const greeted = await adapter.waitForGreeting(launch.startTimeoutMs);
    let answered = greeted;
    for (const batch of pipelined ? [questions] : questions.map((each) => [each])) {
      if (!answered) break;
      adapter.ask(batch);
      answered = await adapter.waitForAnswers(launch.timeoutMs);
    }
    if (answered) return { type: "answered", answers: adapter.answers as Answer[] };
    const { why } = adapter;
    adapter.endInput();
    const late = await (greeted ? adapter.waitForAnswers(launch.timeoutMs) : adapter.waitForGreeting(launch.timeoutMs));
    return late ? { type: "held", line: greeted ? "answer" : "greeting" } : { type: "unanswered", why };
  });
}

export function printAnswer(answer: Answer): string {
  switch (answer.type) {
    case "value":
      return `the value ${excerpt(printJson(answer.value))}`;
    case "bytes":
      return `the bytes ${excerpt(answer.base64)}`;
    case "refusal":
      return "a refusal";
    case "skip":
      return "a skip";
    case "breakdown":
      return `${answer.reason === "fault" ? "a fault" : "a malformed answer"} (${excerpt(answer.detail)})`;
  }
}
