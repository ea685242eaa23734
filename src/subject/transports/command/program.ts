import { isInvigilError } from "../../../errors.ts";
import { type Json, objectFrom } from "../../../json/index.ts";
import { once } from "../../../once.ts";
import { textOrBytes } from "../../../text/bytes.ts";
import { type Answer, type Breakdown, breakdown, RESTARTED } from "../../answer.ts";
import { unsent } from "../../input-form.ts";
import { type Attempted, converse } from "../../one-at-a-time.ts";
import { Folders } from "../../process/folders.ts";
import { type Launch, launchFor } from "../../process/launch.ts";
import { type Exited, envFor, runToExit } from "../../process/run-to-exit.ts";
import type { Request, Scope, Task } from "../../request.ts";
import { looksBroken, withoutNumbers } from "./broken.ts";
import { changesIn, type Entry, FolderFailure, writeFiles } from "./folder.ts";
import { invocationIn } from "./input.ts";
import { absoluteWords, onPath } from "./words.ts";

const BROKEN = "It fails in the same way with no arguments and no input, so it counts as broken.";

/** Where the turns of one attempt run. */
interface Workplace {
  readonly folder: string;
  readonly launch: Launch;
  readonly scope: Scope | undefined;
  /** What the folder holds. */
  readonly listing: Map<string, Entry>;
  /** Takes the paths that the runner chose out of what the program wrote. */
  clean(bytes: Buffer): Buffer;
}

/** A command-line program, run once for each turn. */
export class Program {
  private readonly launch: Launch;
  /** The command before its words were made absolute. */
  private readonly written: readonly string[];

  constructor(launch: Launch) {
    this.launch = { ...launch, command: absoluteWords(launch.command, launch.cwd) };
    this.written = launch.command;
  }

  attempt(task: Task): Promise<Attempted> {
    const scope = task.open?.();
    return this.inFolder(task, scope, async (place) => {
      const ask = (request: Request): Promise<Answer> => this.answerTo(request, place).catch(failedTurn);
      return { scope, answers: await converse(task, scope, ask) };
    });
  }

  private async inFolder<T>(
    task: Pick<Task, "timeout">,
    scope: Scope | undefined,
    work: (place: Workplace) => Promise<T>,
  ): Promise<T> {
    const folders = new Folders();
    try {
      const folder = scope?.given.folder ?? folders.make().folder;
      const launch = launchFor(this.launch, task, { given: { ...scope?.given, folder } });
      const words = this.launch.command.map((word, at) => [word, this.written[at] as string] as const);
      // Where the case itself has a folder, its oracles hold the real path, and the report hides it.
      const isNamed = scope?.requestAfter([])?.folder !== undefined;
      const clean = replacer(isNamed ? words : [[folder, "{{folder}}"], ...words]);
      return await work({ folder, launch, scope, listing: new Map(), clean });
    } finally {
      folders.removeAll();
    }
  }

  private async answerTo(request: Request, place: Workplace): Promise<Answer> {
    // No process outlives a turn.
    if (request.restart) return RESTARTED;
    const { folder, listing, clean } = place;
    const ended = await this.run(request, place);
    if (ended.type === "breakdown") return ended;
    const { status, stdout } = ended;
    const stderr = clean(ended.stderr);
    if (status !== 0 && looksBroken(stderr.toString()) && failureKey(status, stderr) === (await this.bareFailure()))
      return breakdown("crash", ended.describe().replace(/$/m, ` ${BROKEN}`));

    const { maxLine } = this.launch;
    const changes = changesIn(folder, listing, maxLine - stdout.length - stderr.length, maxLine);
    const shown = (entry: Entry | null): Json => {
      if (Buffer.isBuffer(entry)) return textOrBytes(clean(entry));
      return entry && "link" in entry ? { link: clean(Buffer.from(entry.link)).toString() } : entry;
    };
    for (const [name, entry] of changes) {
      if (entry) listing.set(name, entry);
      else listing.delete(name);
    }
    const files = objectFrom(Array.from(changes, ([name, entry]) => [name, shown(entry)]));
    const value = { status, stdout: textOrBytes(clean(stdout)), stderr: textOrBytes(stderr), files };
    return status === 0 ? { type: "value", value } : { type: "value", value, failure: ended.describe() };
  }

  private run(request: Request, { folder, launch, listing, scope }: Workplace): Promise<Exited | Breakdown> {
    const { args, stdin, env, files } = invocationIn(request);
    writeFiles(folder, files);
    for (const [name, bytes] of files) listing.set(name, bytes);
    const [program = "", ...words] = launch.command;
    const command = [env.PATH === undefined ? program : onPath(program, launch.env, launch.cwd), ...words, ...args];
    const whole = { ...envFor(launch, request), PWD: folder, ...env };
    return runToExit({ ...launch, command, cwd: folder, env: whole }, stdin, scope, true);
  }

  /** How the program ends when it is given nothing. It is asked only once a case has made it look broken. */
  private readonly bareFailure: () => Promise<string | undefined> = once(() =>
    this.inFolder({}, undefined, async (place) => {
      const ended = await this.run({ kind: "invigil.probe" }, place);
      return ended.type === "exited" ? failureKey(ended.status, place.clean(ended.stderr)) : undefined;
    }),
  );
}

const failureKey = (status: number, stderr: Buffer): string => `${status} ${withoutNumbers(stderr.toString())}`;

function failedTurn(error: unknown): Answer {
  if (error instanceof FolderFailure) return breakdown("protocol", error.message);
  if (isInvigilError(error) && /\b(?:E2BIG|ENAMETOOLONG)$/.test(error.message))
    return breakdown("protocol", "The input's arguments and variables are longer than the system allows.");
  return unsent(error);
}

/** Works on bytes, so that it also serves output that is not UTF-8. */
function replacer(pairs: readonly (readonly [string, string])[]): (bytes: Buffer) => Buffer {
  const asBytes = (text: string): string => Buffer.from(text).toString("latin1");
  const longestFirst = pairs.filter(([from, to]) => from !== to).sort(([a], [b]) => b.length - a.length);
  return (bytes) =>
    longestFirst.reduce(
      (all, [from, to]) =>
        all.includes(from) ? Buffer.from(all.toString("latin1").split(asBytes(from)).join(asBytes(to)), "latin1") : all,
      bytes,
    );
}
