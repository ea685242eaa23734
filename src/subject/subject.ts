import type { Json, JsonObject } from "../json/value.ts";
import type { Answer, Problem } from "./answer.ts";
import type { Exchanges, Request } from "./request.ts";

/** A program under test. */
export interface Subject {
  /** The program and its arguments. No shell is involved. */
  readonly command: readonly string[];
  readonly cwd?: string | undefined;
  /** Added to the runner's own environment. */
  readonly env?: Readonly<Record<string, string>> | undefined;
  readonly transport?: "lines" | "exec" | undefined;
  /** In the report, these two take the place of what the greeting says. */
  readonly name?: string | undefined;
  readonly version?: string | undefined;
  /** From the subject's error names to the suite's. */
  readonly errors?: Readonly<Record<string, string>> | undefined;
}

export interface Greeting {
  readonly name: string;
  readonly version?: string | undefined;
  readonly features?: readonly string[] | undefined;
  readonly info?: Json | undefined;
}

/** A suite's own wire: JSON lines paired by `id`, without a greeting. */
export interface Dialect {
  /** Files that the subject reads, by relative path. They are written to a folder that lasts for the run. */
  readonly files?: Readonly<Record<string, string | Uint8Array>> | undefined;
  /** Added to the subject's environment. `folder` holds the `files`. */
  env?(folder: string): Readonly<Record<string, string>>;
  /** The line to send. The answer must carry this `id`, as a number or as its digits in a string. */
  encode(id: number, request: Request): Json;
  /** Throwing makes the case fail with reason `protocol`. */
  decode(message: JsonObject, request: Request): Answer;
}

/** What a suite says about the way to its subjects. */
export interface Wire {
  readonly dialect?: Dialect | undefined;
  readonly resources?: string | undefined;
  readonly stdout?: "text" | "json" | "bytes" | undefined;
}

export interface ConnectOptions {
  /** Processes at once. The default is 1, or the number of cores under the exec transport. */
  readonly jobs?: number | undefined;
  /** Seconds that a subject may go without answering; 0 for no limit. */
  readonly timeout?: number | undefined;
  /** Seconds that a subject may take to greet; 0 for no limit. */
  readonly startTimeout?: number | undefined;
  /** Bytes in one answer. */
  readonly maxLine?: number | undefined;
  readonly maxDepth?: number | undefined;
  /** Bytes kept of the end of a process's stderr. */
  readonly maxStderr?: number | undefined;
  readonly onStderr?: ((text: string) => void) | undefined;
}

/** Each exchange's answers, by its position. There is one for each request, up to one that ends the conversation. */
export type OnAnswers = (index: number, answers: readonly Answer[]) => void;

export interface Findings {
  /** `detail` is for people, as a breakdown's is. */
  readonly problems: (Problem & { readonly detail?: string | undefined })[];
  readonly warnings: string[];
}

export interface Connection {
  readonly greeting: Greeting | undefined;
  /** Settles every exchange exactly once. May be called again; the processes stay up in between. */
  ask(exchanges: Exchanges, onAnswers: OnAnswers): Promise<void>;
  /** Ends every process. Call it whatever happened. */
  close(): Promise<Findings>;
}
