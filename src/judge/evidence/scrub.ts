import { quote } from "../../json/index.ts";
import { withoutProcessMarks } from "../../subject/process/reaper.ts";
import { quoteRegex } from "../../text/regex.ts";

const LONGEST = 500;

// Where the stack begins, in the manner of JavaScript and the JVM, Python, Go and Rust.
const STACK =
  /\n\s+at \S|\n?Traceback \(most recent call last\)|\n\s*File ".*", line \d|\ngoroutine \d|\nstack backtrace:/;

const STEP = String.raw`[^\s\\/"'\x60<>|:,;()[\]{}]+`;
/** From the root, a drive, a share or `file://`, and not in the middle of a word, a URL or a relative path, nor after an HTTP method. */
const ABSOLUTE = new RegExp(
  String.raw`(?<![\p{L}\p{N}_.~#/\\*)\]}…-]|\b(?:GET|HEAD|POST|PUT|PATCH|DELETE) )(?:file:/{2,3}[A-Z]:|file://|[A-Z]:)?(?:(?:/|\\{1,2})${STEP})+`,
  "gu",
);
/** Where systems and CI services keep people's files. */
const SYSTEM_FOLDER =
  /^(?:file:|[A-Z]:|\\\\\w[\w.-]{2,}\\\w|\/(?:home|Users|root|tmp|var|private|usr|opt|mnt|srv|nix|Volumes|builds|workspaces?|github|__w)\/)/;
const FILE_NAME = /\.[a-z][a-z\d]{0,4}$/;

/** Stands for each of the run's own folders, which are then dropped like any other. */
const OWN_FOLDER = "/tmp/folder";

/** What a case says, which is the same on every machine. It is asked for only if a message seems to name a file. */
export type Wording = () => string;

/** A JSON pointer or a URL's path looks much like a file's. One counts as a file's only by its start or its extension. */
function withoutFolders(found: string, wording: Wording): string {
  const path = found.replace(/[.!?]+$/, "");
  const steps = path.split(/[\\/]+/);
  const name = FILE_NAME.test(path) ? `/${steps.at(-1)}` : "";
  const isFile = SYSTEM_FOLDER.test(path) || (path.startsWith("/") && name !== "" && steps.length > 2);
  return isFile && !isFromCase(path, name, wording()) ? `…${name}${found.slice(path.length)}` : found;
}

/** Whether the case has the path itself, or names its first step, as it does if the path points into its input. */
function isFromCase(path: string, name: string, wording: string): boolean {
  if (path.startsWith(OWN_FOLDER)) return false;
  if (wording.includes(quote(path).slice(1, -1))) return true;
  const [, first] = /^\/([\w-]+)\//.exec(path) ?? [];
  const names = (step: string): boolean => new RegExp(`(?<![\\w/.-])${quoteRegex(step)}(?![\\w/-])`).test(wording);
  return first !== undefined && names(first) && (name === "" || names(name.slice(1)));
}

/** Takes out what differs from one machine to the next. */
export interface Scrubber {
  /** For a refusal's message: no stack, no folder, no memory address, and no more than a few lines' length. */
  message(message: string, wording: Wording): string;
  /** For a program's stderr: no folder. */
  stderr(text: string, wording: Wording): string;
  /** For any other text of an answer, in which a path is as likely to be data: none of the run's own folders. */
  value(text: string, wording: Wording): string;
}

/**
 * In a message, paths are known by their look, and the run's own `folders` help where that fails. A short one such as
 * /data is too likely to be mere text. The `current` folder comes last, since it changes with where a run is started,
 * and after it the user's `home`, unless that too looks like mere text.
 */
export function scrubber(folders: readonly (string | undefined)[], current?: string, home = ""): Scrubber {
  const outer = SYSTEM_FOLDER.test(`${home}/`) ? [current, home] : [current];
  const known = [...new Set([...folders.toSorted((a = "", b = "") => b.length - a.length), ...outer])]
    .filter((folder): folder is string => folder !== undefined && /^(?:[A-Z]:)?[\\/].+[\\/]./i.test(folder))
    .map((folder) => [folder, new RegExp(`${quoteRegex(folder)}(?![\\w-]|\\.\\w)`, "g")] as const);
  const stderr: Scrubber["stderr"] = (text, wording) =>
    known
      .reduce((rest, [, folder]) => rest.replace(folder, OWN_FOLDER), withoutProcessMarks(text))
      .replace(ABSOLUTE, (found) => withoutFolders(found, wording));
  return {
    stderr,
    value: (text, wording) =>
      known.reduce(
        (rest, [name, folder]) =>
          rest.includes(name) && !wording().includes(quote(name).slice(1, -1)) ? rest.replace(folder, "…") : rest,
        withoutProcessMarks(text),
      ),
    message(message, wording) {
      const start = message.slice(0, 20 * LONGEST).split(STACK, 1)[0] as string;
      const text = stderr(start, wording).replace(/\b0x[0-9a-f]{9,16}\b/gi, "0x…");
      return text.length > LONGEST ? `${text.slice(0, LONGEST).toWellFormed()}…` : text;
    },
  };
}
