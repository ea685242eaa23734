import { quote } from "../../../json/index.ts";
import { bytesIn, entriesIn, InputMistake, inputMembers, itemsIn, NotCarried, wordIn } from "../../input-form.ts";
import type { Request } from "../../request.ts";

export interface Invocation {
  readonly args: readonly string[];
  readonly stdin: Buffer;
  readonly env: Readonly<Record<string, string>>;
  /** By their paths from the folder, with `/`. */
  readonly files: ReadonlyMap<string, Buffer>;
}

export function invocationIn(request: Request): Invocation {
  const input = inputMembers(request, ["args", "stdin", "env", "files"]);
  const named = entriesIn(input.files, '"files"').map(([name, content]) => [plainName(name), content] as const);
  refuseClashes(named.map(([name]) => name));
  const args = itemsIn(input.args, '"args"').map((word) => wordIn(word, "an argument"));
  const env = entriesIn(input.env, '"env"').map(([name, value]) => {
    if (!/^[^=]+$/.test(name)) throw new InputMistake(`has a variable named ${quote(name)}, which none can be`);
    return [name, wordIn(value, `the variable ${quote(name)}`)] as const;
  });
  const files = new Map(named.map(([name, content]) => [name, bytesIn(content, `the file ${quote(name)}`)]));
  const stdin = bytesIn(input.stdin === undefined ? "" : input.stdin, '"stdin"');
  if ([...args, ...env.flat(), ...files.keys()].some((word) => word.includes("\0") || !word.isWellFormed()))
    throw new NotCarried("has a NUL or a lone surrogate in an argument, a variable or a file's name");
  return { args, stdin, env: Object.fromEntries(env), files };
}

/** The rule is the same on every system, so a backslash and a drive are refused on Unix too. */
function plainName(name: string): string {
  const refuse = (why: string): never => {
    throw new InputMistake(`has a file named ${quote(name)}, ${why}`);
  };
  const steps = name.split("/").filter((step) => step !== "" && step !== ".");
  if (/^(?:\/|[a-z]:)/i.test(name) || steps.includes("..")) refuse("which must stay inside the case's folder");
  if (name.includes("\\")) refuse('which must have "/" between its folders');
  if (steps.length === 0 || name.endsWith("/")) refuse("which names a folder");
  return steps.join("/");
}

/** The folders on the way to a file, outermost first. */
export const foldersOf = (name: string): string[] =>
  Array.from(name.matchAll(/\//g), ({ index }) => name.slice(0, index));

function refuseClashes(names: readonly string[]): void {
  const taken = new Set(names.flatMap(foldersOf));
  for (const name of names) {
    if (taken.has(name)) throw new InputMistake(`has ${quote(name)} twice among its files and their folders`);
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
