import { isObject, type Json, quote } from "../../../json/index.ts";
import { bytesToSend, entriesIn, InputMistake, inputMembers, itemsIn, NotCarried, wordIn } from "../../input-form.ts";
import type { Request } from "../../request.ts";

export const FOLDER: { readonly folder: true } = { folder: true };

export interface Invocation {
  readonly args: readonly string[];
  readonly stdin: Buffer;
  readonly env: Readonly<Record<string, string>>;
  /** By their paths from the folder, with `/`. */
  readonly files: ReadonlyMap<string, Buffer | typeof FOLDER>;
  readonly modes: ReadonlyMap<string, number>;
}

export function invocationIn(request: Request): Invocation {
  const input = inputMembers(request, ["args", "stdin", "env", "files", "modes"]);
  const named = entriesIn(input.files, '"files"').map(
    ([name, content]) => [plainName(name, isFolder(content)), content] as const,
  );
  refuseClashes(named);
  const modes = new Map(
    entriesIn(input.modes, '"modes"').map(([name, mode]) => [plainName(name, true), modeIn(mode, name)]),
  );
  const args = itemsIn(input.args, '"args"').map((word) => wordIn(word, "an argument"));
  const env = entriesIn(input.env, '"env"').map(([name, value]) => {
    if (!/^[^=]+$/.test(name)) throw new InputMistake(`has a variable named ${quote(name)}, which none can be`);
    return [name, wordIn(value, `the variable ${quote(name)}`)] as const;
  });
  const files = new Map(
    named.map(([name, content]) => [
      name,
      isFolder(content) ? FOLDER : bytesToSend(content, `the file ${quote(name)}`),
    ]),
  );
  const stdin = bytesToSend(input.stdin === undefined ? "" : input.stdin, '"stdin"');
  if (
    [...args, ...env.flat(), ...files.keys(), ...modes.keys()].some(
      (word) => word.includes("\0") || !word.isWellFormed(),
    )
  )
    throw new NotCarried("has a NUL or a lone surrogate in an argument, a variable or a file's name");
  return { args, stdin, env: Object.fromEntries(env), files, modes };
}

const isFolder = (content: Json): boolean =>
  isObject(content) && content.folder === true && Object.keys(content).length === 1;

/** A number is refused, since YAML's 0o755 would arrive as 493. */
function modeIn(mode: Json, name: string): number {
  if (typeof mode === "string" && /^[0-7]{3,4}$/.test(mode)) return Number.parseInt(mode, 8);
  throw new InputMistake(`has a mode for ${quote(name)} that is not octal digits in quotes, such as "755"`);
}

/** The rule is the same on every system, so a backslash and a drive are refused on Unix too. */
function plainName(name: string, mayBeFolder: boolean): string {
  const refuse = (why: string): never => {
    throw new InputMistake(`has a file named ${quote(name)}, ${why}`);
  };
  const steps = name.split("/").filter((step) => step !== "" && step !== ".");
  if (/^(?:\/|[a-z]:)/i.test(name) || steps.includes("..")) refuse("which must stay inside the case's folder");
  if (name.includes("\\")) refuse('which must have "/" between its folders');
  if (steps.length === 0) refuse("which names the case's own folder");
  if (name.endsWith("/") && !mayBeFolder) refuse("which names a folder, and so must be { folder: true }");
  return steps.join("/");
}

/** The folders on the way to a file, outermost first. */
export const foldersOf = (name: string): string[] =>
  Array.from(name.matchAll(/\//g), ({ index }) => name.slice(0, index));

function refuseClashes(named: readonly (readonly [string, Json])[]): void {
  const folders = new Set(named.flatMap(([name]) => foldersOf(name)));
  const taken = new Set<string>();
  for (const [name, content] of named) {
    if (taken.has(name) || (folders.has(name) && !isFolder(content)))
      throw new InputMistake(`has ${quote(name)} twice among its files and their folders`);
    taken.add(name);
  }
}

/** A path from the root, from home or upwards: as a word, after an option or in a list. */
const LEADS_OUTSIDE = /(?:^|^-\w+|[\s=,:;@<>"'])(?:[/\\]|~)|(?:^|[^.])\.\.(?:[/\\]|$)/;

/** A random edit of an argument must not point a real program at the user's own files. */
export function staysInside(request: Request): boolean {
  try {
    const { args, env } = invocationIn(request);
    return ![...args, ...Object.values(env)].some((word) => LEADS_OUTSIDE.test(word));
  } catch {
    return false;
  }
}
