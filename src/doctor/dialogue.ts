import { messageOf } from "../errors.ts";
import { parseJson } from "../json/parse.ts";
import type { JsonObject } from "../json/value.ts";
import { type Answer, breakdown } from "../subject/answer.ts";
import { Child, type Exit, printExit } from "../subject/process/child.ts";
import { type Launch, pastLineLimit } from "../subject/process/launch.ts";
import { LineSplitter } from "../subject/process/lines.ts";
import { answerIn, excerpt, greetingIn, idOf, isMessage } from "../subject/protocol.ts";
import type { Greeting } from "../subject/subject.ts";
import { within } from "../subject/timer.ts";

/** A request as the text of its members after the id, so that a check decides how each character is spelt. */
export type Question = string;

/** Not 1, so that an adapter which counts requests itself is found out. */
const FIRST_ID = 1001;

/** One process of an adapter, driven step by step. Unlike a run, it never retries and lets the input end early. */
export class Dialogue {
  greeting: Greeting | undefined;
  exit: Exit | undefined;
  /** In the order of the questions. */
  readonly answers: (Answer | undefined)[] = [];
  /** The first thing written that breaks the protocol. */
  private breach: string | undefined;
  private lastAside: string | undefined;
  private readonly child: Child;
  private wake: () => void = () => {};

  private constructor(launch: Launch) {
    const lines = new LineSplitter(launch.maxLine, {
      line: (text, wellFormed) => {
        try {
          this.hear(text, wellFormed);
        } catch (error) {
          this.breach ??= messageOf(error);
        }
      },
      overflow: () => {
        this.breach ??= pastLineLimit(launch);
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
  static async hold<T>(launch: Launch, steps: (dialogue: Dialogue) => Promise<T>): Promise<T> {
    const dialogue = new Dialogue(launch);
    try {
      return await steps(dialogue);
    } finally {
      dialogue.child.kill();
      await dialogue.child.ended;
    }
  }

  /** Sends all the questions in one write. */
  ask(questions: readonly Question[]): void {
    const first = FIRST_ID + this.answers.length;
    this.answers.push(...questions.map(() => undefined));
    this.child.write(questions.map((question, at) => `{"id":${first + at},${question}}\n`).join(""));
  }

  endInput(): void {
    this.child.endInput();
  }

  greets(ms: number): Promise<boolean> {
    return this.until(ms, () => this.greeting !== undefined);
  }

  answersAll(ms: number): Promise<boolean> {
    return this.until(ms, () => !this.answers.includes(undefined));
  }

  exits(ms: number): Promise<boolean> {
    return this.until(ms, () => this.exit !== undefined);
  }

  /** Why what was awaited did not come, with the end of stderr. */
  get trouble(): string {
    const cause = this.breach ?? (this.exit ? `the adapter ${printExit(this.exit)}` : "the adapter stayed silent");
    const aside = this.lastAside && `\nThis line on stdout is no protocol message: ${excerpt(this.lastAside)}`;
    return this.child.withStderr(cause + (aside ?? ""));
  }

  private async until(ms: number, holds: () => boolean): Promise<boolean> {
    await within(
      ms,
      new Promise<void>((resolve) => {
        this.wake = () => (holds() || this.exit || this.breach) && resolve();
        this.wake();
      }),
    );
    if (this.exit?.failure) throw this.exit.failure;
    return this.breach === undefined && holds();
  }

  private hear(line: string, wellFormed: boolean): void {
    const greeting = this.greeting ? undefined : greetingIn(line);
    if (greeting) this.greeting = greeting;
    else if (this.greeting && isMessage(line)) this.receive(line, wellFormed);
    else if (line !== "") this.lastAside = line;
  }

  private receive(line: string, wellFormed: boolean): void {
    const breach = (cause: string): Error => new Error(`an answer ${cause}: ${excerpt(line)}`);
    let message: JsonObject;
    try {
      message = parseJson(line, { repeats: "refuse" }) as JsonObject;
    } catch (error) {
      throw breach(`is not JSON (${messageOf(error)})`);
    }
    const at = (idOf(message, undefined) ?? 0) - FIRST_ID;
    if (!(at in this.answers)) throw breach("has an id that was never sent");
    if (this.answers[at]) throw breach("repeats an id");
    this.answers[at] = wellFormed ? answerIn(message, { kind: "" }) : breakdown("protocol", "It is not UTF-8.");
  }
}
