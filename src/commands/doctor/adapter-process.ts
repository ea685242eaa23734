import { messageOf } from "../../errors.ts";
import { type Answer, breakdown } from "../../subject/answer.ts";
import { Child, type Exit, printExit } from "../../subject/process/child.ts";
import { type Launch, pastLineLimit } from "../../subject/process/launch.ts";
import { answerIn, excerpt, greetingIn, idOf, isMessage, messageIn } from "../../subject/protocol.ts";
import type { Greeting } from "../../subject/subject.ts";
import { within } from "../../subject/timer.ts";
import { LineSplitter } from "../../text/lines.ts";

/** A request as the JSON text of its members after the id, so that a check controls how characters are escaped. */
export type RequestText = string;

/** Not 1, to catch an adapter that numbers its answers itself instead of copying the id. */
const FIRST_ID = 1001;

/** One process of an adapter, driven step by step. Unlike a run, it never retries and lets the input end early. */
export class AdapterProcess {
  greeting: Greeting | undefined;
  exit: Exit | undefined;
  /** In the order of the questions. */
  readonly answers: (Answer | undefined)[] = [];
  /** The first protocol violation in the adapter's output. */
  private violation: string | undefined;
  private strayLine: string | undefined;
  readonly child: Child;
  private wake: () => void = () => {};

  private constructor(launch: Launch) {
    const lines = new LineSplitter(launch.maxLine, {
      line: (text, wellFormed) => {
        try {
          this.onLine(text, wellFormed);
        } catch (error) {
          this.violation ??= messageOf(error);
        }
      },
      overflow: () => {
        this.violation ??= pastLineLimit(launch);
      },
    });
    this.child = new Child(launch, (chunk) => {
      lines.push(chunk);
      this.wake();
    });
    this.child.ended.then((exit) => {
      lines.end();
      this.exit = exit;
      this.wake();
    });
  }

  /** Starts a process for `steps`, and ends it after them. */
  static async use<T>(launch: Launch, steps: (adapter: AdapterProcess) => Promise<T>): Promise<T> {
    const adapter = new AdapterProcess(launch);
    try {
      return await steps(adapter);
    } finally {
      adapter.child.kill();
      await adapter.child.ended;
    }
  }

  /** Sends all the questions in one write. */
  ask(questions: readonly RequestText[]): void {
    const first = FIRST_ID + this.answers.length;
    this.answers.push(...questions.map(() => undefined));
    this.child.write(questions.map((question, at) => `{"id":${first + at},${question}}\n`).join(""));
  }

  /** Whether that came within `ms`, with no violation of the protocol before it. */
  async waitFor(awaited: "greeting" | "answers" | "exit", ms: number): Promise<boolean> {
    const holds = (): boolean => (awaited === "answers" ? !this.answers.includes(undefined) : !!this[awaited]);
    const woken = new Promise<void>((resolve) => {
      this.wake = () => (holds() || this.exit || this.violation) && resolve();
    });
    this.wake();
    await within(ms, woken);
    if (this.exit?.failure) throw this.exit.failure;
    return this.violation === undefined && holds();
  }

  /** Why the last wait failed, with the end of stderr. */
  get why(): string {
    const cause = this.violation ?? (this.exit ? `the adapter ${printExit(this.exit)}` : "the adapter stayed silent");
    const stray = this.strayLine && `\nThis line on stdout is not a protocol message: ${excerpt(this.strayLine)}`;
    return this.child.withStderr(cause + (stray ?? ""));
  }

  private onLine(line: string, wellFormed: boolean): void {
    const greeting = this.greeting ? undefined : greetingIn(line);
    if (greeting) this.greeting = greeting;
    else if (this.greeting && isMessage(line)) this.receive(line, wellFormed);
    else if (line !== "") this.strayLine = line;
  }

  private receive(line: string, wellFormed: boolean): void {
    const violation = (cause: string): Error => new Error(`an answer ${cause}: ${excerpt(line)}`);
    const message = messageIn(line, violation);
    const at = (idOf(message, undefined) ?? 0) - FIRST_ID;
    if (!(at in this.answers)) throw violation("has an id that was never sent");
    if (this.answers[at]) throw violation("repeats an id");
    this.answers[at] = wellFormed ? answerIn(message, { kind: "" }) : breakdown("protocol", "It is not UTF-8.");
  }
}
