import { basename, dirname, sep } from "node:path";
import { isInvigilError } from "../../../errors.ts";
import { type Json, objectFrom, parseJson, printJson, quote } from "../../../json/index.ts";
import { checkRoom, TooLargeError } from "../../../memory/room.ts";
import { once } from "../../../once.ts";
import { textOrBytes } from "../../../text/bytes.ts";
import { type Answer, type Breakdown, breakdown, RESTARTED } from "../../answer.ts";
import { unsent } from "../../input-form.ts";
import { type Attempted, converse } from "../../one-at-a-time.ts";
import { crashOf } from "../../process/crash.ts";
import { Folders } from "../../process/folders.ts";
import { javaNotice, withHome } from "../../process/home.ts";
import { type Launch, launchFor } from "../../process/launch.ts";
import { type Exited, envFor, runToExit } from "../../process/run-to-exit.ts";
import type { Request, Scope, Task } from "../../request.ts";
import { changesIn, type EntryContent, FolderFailure, type FolderListing, writeFiles } from "./folder.ts";
import { FOLDER, invocationIn } from "./input.ts";
import { printMode, withUsualUmask } from "./modes.ts";
import { absoluteWords, onPath } from "./words.ts";

const HOME = "{{home}}";
const ANY_ROOT = "invigil-XXXXXX";
const BROKEN = "It fails in the same way with no arguments and no input, so it counts as broken.";
const FOLDERS_AND_MODES =
  'Empty folders and modes are part of the value. If they are right, add them to "expect", or run invigil record --update.';

/** Where the turns of one attempt run. */
interface Workplace {
  readonly folder: string;
  readonly home: string;
  readonly launch: Launch;
  readonly scope: Scope | undefined;
  /** What the folder holds. */
  readonly listing: FolderListing;
  /** Takes the paths that the runner chose out of what the program wrote. */
  clean(bytes: Buffer): Buffer;
}

/** A command-line program, run once for each turn. */
export class Program {
  private readonly launch: Launch;
  /** The command before its words were made absolute. */
  private readonly written: readonly string[];
  readonly warnings: string[];

  constructor(launch: Launch) {
    const { command, warnings } = absoluteWords(launch.command, launch.cwd, launch.env);
    this.launch = { ...launch, command };
    this.warnings = warnings;
    this.written = launch.command;
  }

  attempt(task: Task): Promise<Attempted> {
    const scope = task.open?.();
    return this.inFolder(task, scope, async (place) => {
      let hasShownHome = false;
      const ask = async (request: Request): Promise<Answer> => {
        // A path that an earlier turn printed, and the case saved, must lead to the same place.
        const sent = hasShownHome ? withText(request, HOME, place.home) : request;
        const answer = await this.answerTo(sent, place).catch(failedTurn);
        hasShownHome ||= !!scope && answer.type === "value" && printJson(answer.value).includes(HOME);
        return answer;
      };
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
      const home = folders.make("home").folder;
      // A scripted server may be sent them.
      for (const [name, path] of Object.entries({ folder, home })) scope?.hide(name, path);
      const launch = launchFor(this.launch, task, { given: { ...scope?.given, folder } });
      const words = this.launch.command.map((word, at) => [word, this.written[at] as string] as const);
      // Where the case itself has a folder, its oracles hold the real path, and the report hides it.
      const isNamed = scope?.requestAfter([])?.folder !== undefined;
      const names = [...spellings(home, HOME), ...(isNamed ? [] : spellings(folder, "{{folder}}"))];
      // A program may also print a folder above those, or spell a path in a way of its own.
      const root = dirname(dirname(home));
      const random = [[basename(root), ANY_ROOT] as const, ...inBase64(basename(root) + sep, ANY_ROOT + sep)];
      const clean = replacer([...names, [root, `${HOME}/../..`], ...random, ...words]);
      return await work({ folder, home, launch, scope, listing: new Map(), clean });
    } finally {
      folders.removeAll();
    }
  }

  private async answerTo(request: Request, place: Workplace): Promise<Answer> {
    // No process outlives a turn.
    if (request.restart) return RESTARTED;
    const { folder, listing, clean } = place;
    const ended = await this.run(request, place);
    const cleanText = (text: string): string => clean(Buffer.from(text)).toString();
    if (ended.type === "breakdown") return breakdown(ended.reason, cleanText(ended.detail));
    const { status, stdout } = ended;
    const stderr = clean(ended.stderr);
    const crash = crashOf(ended, this.launch.refuses);
    const mayBeBroken = crash?.origin === "loader" || (status !== 0 && !crash && MAY_BE_BROKEN.test(stderr.toString()));
    if (mayBeBroken && failureKey(status, stderr) === (await this.bareFailure()))
      return breakdown("crash", cleanText(ended.describe(BROKEN)));

    const { maxLine } = this.launch;
    const { files, modes } = changesIn(folder, listing, maxLine - stdout.length - stderr.length, maxLine);
    const shown = (content: EntryContent | null): Json => {
      if (Buffer.isBuffer(content)) return textOrBytes(clean(content));
      return content && "link" in content ? { link: cleanText(content.link) } : content;
    };
    // A conversation holds the answers of all its turns.
    checkRoom(
      files.reduce(
        (sum, [, content]) => sum + (Buffer.isBuffer(content) ? content.length : 0),
        stdout.length + stderr.length,
      ),
    );
    const value = {
      status,
      stdout: textOrBytes(clean(stdout)),
      stderr: textOrBytes(stderr),
      files: objectFrom(files.map(([name, content]) => [cleanText(name), shown(content)])),
      ...(modes.length > 0 && { modes: objectFrom(modes.map(([name, mode]) => [cleanText(name), printMode(mode)])) }),
    };
    return {
      type: "value",
      value,
      shape: { bytes: true },
      ...(status !== 0 && { failure: cleanText(ended.describe()) }),
      ...(crash?.hasTrace && crash.refusedAs === undefined && { crash: cleanText(crash.describe()) }),
      ...((modes.length > 0 || files.some(([, content]) => content === FOLDER)) && { detail: FOLDERS_AND_MODES }),
    };
  }

  private async run(
    request: Request,
    { folder, home, launch, listing, scope }: Workplace,
  ): Promise<Exited | Breakdown> {
    const invocation = invocationIn(request);
    const { args, stdin, env } = invocation;
    const [program = "", ...words] = launch.command;
    const command = [env.PATH === undefined ? program : onPath(program, launch.env, launch.cwd), ...words, ...args];
    const given = Object.entries(envFor(launch, request)).filter(
      ([name]) => Object.hasOwn(launch.unfilled?.env ?? {}, name) || name.startsWith("INVIGIL_"),
    );
    const whole = withHome(home, { ...Object.fromEntries(given), PWD: folder, ...env });
    const ended = await withUsualUmask(() => {
      writeFiles(folder, invocation, listing);
      return runToExit({ ...launch, command, cwd: folder, env: whole }, stdin, scope, true);
    });
    return ended.type === "exited" ? { ...ended, stderr: replacer([[javaNotice(whole), ""]])(ended.stderr) } : ended;
  }

  /** How the program ends when it is given nothing. It is asked only once a case has made it look broken. */
  private readonly bareFailure: () => Promise<string | undefined> = once(() =>
    this.inFolder({}, undefined, async (place) => {
      const ended = await this.run({ kind: "invigil.probe" }, place);
      return ended.type === "exited" ? failureKey(ended.status, place.clean(ended.stderr)) : undefined;
    }),
  );
}

/** A path and its name as they are, in a URL, and in JSON with and without escaped slashes. */
const spellings = (path: string, name: string): (readonly [string, string])[] =>
  [String, encodeURIComponent, inJson, (text: string) => inJson(text).replaceAll("/", "\\/")].map((spell) => [
    spell(path),
    spell(name),
  ]);

/** For texts of one length that start and end alike, at each place in a group of three bytes. What is replaced still decodes. */
const inBase64 = (from: string, to: string): (readonly [string, string])[] =>
  ["", " ", "  "].map((before) => {
    const spell = (text: string): string => btoa(before + text).replace(/^.{4}|.=+$/g, "");
    return [spell(from), spell(to)];
  });

const inJson = (text: string): string => quote(text).slice(1, -1);

/** Without what differs between two runs of one broken program, such as the time in the name of npm's log. */
const failureKey = (status: number, stderr: Buffer): string => `${status} ${stderr.toString().replace(/\d+/g, "0")}`;

const withText = (request: Request, from: string, to: string): Request => ({
  ...request,
  input: request.input && parseJson(printJson(request.input).split(from).join(inJson(to))),
});

function failedTurn(error: unknown): Answer {
  if (error instanceof TooLargeError) return breakdown("protocol", `The output ${error.message}.`);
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

// An interpreter that cannot load a program exits with a status, as the program itself does when it rejects an input.

/** What shells and compilers say of a program that they cannot run. A program may say much the same of its input. */
const MAY_BE_BROKEN: RegExp = new RegExp(
  [
    String.raw`^(?:\S*/)?(?:[a-z]{0,2}sh|env): .{0,1000}(?:No such file|not found|[Cc]an(?:not|'t) open)`,
    String.raw`: (?:line )?\d+: .{0,1000}(?:[Ss]yntax error|not found$)`,
    "^(?:Syntax|Indentation|Tab)Error: |^error: compilation failed|^npm (?:error|ERR!) ",
  ].join("|"),
  "m",
);
