import type { ServeOptions } from "../adapter/handler.ts";
import type { Json, JsonObject } from "../json/index.ts";
import type { SettingsIn } from "../settings/table.ts";
import type { Answer, Problem } from "./answer.ts";
import type { Launch } from "./process/launch.ts";
import type { Exchange, Request, Task } from "./request.ts";

/** A program under test. */
export interface Subject extends SettingsIn<"subject"> {
  /** The program and its arguments. No shell is involved. With a `url` it is empty. */
  readonly command: readonly string[];
  readonly cwd?: string | undefined;
  /** Added to the runner's own environment. */
  readonly env?: Readonly<Record<string, string>> | undefined;
  /** From the subject's error names to the suite's. */
  readonly errors?: Readonly<Record<string, string>> | undefined;
}

/** The settings of a subject that only some transports have. */
export type TransportSettings = Pick<Subject, "refusalStatus" | "refuses" | "url">;

/** A library in this process, described as `serve()` takes one. */
export interface InProcessSubject extends ServeOptions, Pick<Subject, "errors"> {}

/** A subject with a command is a program, whatever else it has. */
export const isInProcess = (subject: Subject | InProcessSubject): subject is InProcessSubject =>
  "kinds" in subject && (subject as Partial<Subject>).command === undefined;

export interface Greeting {
  readonly name: string;
  readonly version?: string | undefined;
  readonly features?: readonly string[] | undefined;
  /** How many requests it works on at once, if that is more than one. */
  readonly concurrency?: number | undefined;
  readonly info?: Json | undefined;
}

/** A suite's own protocol: JSON lines paired by `id`, without a greeting. */
export interface Dialect {
  /** Files that the subject reads, by relative path. They are written to a folder that lasts for the run. */
  readonly files?: Readonly<Record<string, string | Uint8Array>> | undefined;
  /** Added to the subject's environment. `folder` holds the `files`. */
  env?(folder: string): Readonly<Record<string, string>>;
  /** Whether the input ends once the requests are written, for a subject that reads it all before it answers. */
  readonly batch?: boolean | undefined;
  /** The line to send. The answer must carry this `id`, as a number or as its digits in a string. */
  encode(id: number, request: Request): Json;
  /** Throwing makes the case fail with reason `protocol`. */
  decode(message: JsonObject, request: Request): Answer;
}

/** What a suite says about how its subjects are asked. */
export interface Wire {
  readonly dialect?: Dialect | undefined;
  readonly resources?: string | undefined;
  readonly stdout?: "text" | "json" | "bytes" | undefined;
}

export interface ConnectOptions extends SettingsIn<"connect">, Pick<SettingsIn<"load">, "maxDepth"> {
  readonly onStderr?: ((text: string) => void) | undefined;
  /** Ends the subject's processes, and rejects with the signal's reason. */
  readonly signal?: AbortSignal | undefined;
}

export interface Findings {
  /** `detail` is for display only, and never enters a report. */
  readonly problems: (Problem & { readonly detail?: string | undefined })[];
  readonly warnings: string[];
}

export interface Connection {
  readonly greeting: Greeting | undefined;
  /** Answers every task exactly once. May be called again; the processes stay up in between. */
  ask(tasks: Iterable<Task>): Promise<void>;
  /** Ends every process. Call it whatever happened. */
  close(): Promise<Findings>;
}

/** What a transport can do. Code outside this folder checks these, and never a transport's name. */
export interface Capabilities {
  readonly conversations: boolean;
  /** Whether it can speak a suite's own protocol. */
  readonly dialects: boolean;
  /** If true, each case pays for a process start, and the default is a job for each core. */
  readonly processPerCase: boolean;
  /** Whether it honours a task's `ownProcess` and a request's `restart`. */
  readonly restarts?: boolean;
  /** Whether it gives each case a home of its own. */
  readonly givesHome?: boolean;
  /** Whether the subject speaks Invigil's protocol. If not, a broken program looks like one that refuses. */
  readonly adapter: boolean;
  /** For a transport whose inputs have a fixed form: why this request is not of that form, after "the input". */
  inputMistake?(request: Request): string | undefined;
  /** Whether an input that `compare` has made up may be asked. */
  allowsGenerated?(request: Request): boolean;
  /** Returns a test of whether a made-up case waits only for what these do. Any other would take a whole timeout. */
  waitsLike?(own: readonly Exchange[]): (exchange: Exchange) => boolean;
}

export interface Transport extends Capabilities {
  readonly settings?: readonly (keyof TransportSettings)[];
  /** Throws if the subject won't start. After that, whatever it does becomes answers and findings. */
  open(launch: Launch, jobs: number): Promise<Connection>;
}
