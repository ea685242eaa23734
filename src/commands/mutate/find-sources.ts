import { realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { InvigilError } from "../../errors.ts";
import { decode } from "../../files/encoding.ts";
import { filesUnder } from "../../files/folders.ts";
import { pathWithin, readBytes, shownPath, statOf } from "../../files/read.ts";
import { byCodePoint } from "../../json/index.ts";
import type { Project } from "../../project/project.ts";
import { globMatcher } from "../../text/glob.ts";
import type { Roots } from "./copy/listing.ts";
import { projectFoldersAbove } from "./copy/wider-folder.ts";
import { LANGUAGE_NAMES, type Language, languageOf } from "./languages.ts";
import { type ParsedSource, parseSource } from "./source.ts";

const MAX_SOURCE = 2 ** 20;

const slashed = (path: string): string => path.replaceAll(sep, "/");

/** Hidden folders and installed packages are entered only where the glob starts inside them. */
const sourcesUnder = (folder: string, depth: number): string[] => filesUnder(folder, depth, "node_modules");

function filesMatching(glob: string): string[] {
  const whole = resolve(glob);
  if (statOf(whole)?.isFile()) return [whole];
  if (statOf(whole)?.isDirectory()) return sourcesUnder(whole, Infinity).map((path) => join(whole, path));
  const steps = slashed(glob).split("/");
  const fixed = steps.findIndex((step) => step.includes("*"));
  const folder = resolve(
    steps
      .slice(0, fixed)
      .map((step) => `${step}/`)
      .join(""),
  );
  if (fixed === -1 || !statOf(folder)?.isDirectory()) return [];
  const matches = globMatcher(steps.slice(fixed).join("/"));
  const paths = sourcesUnder(folder, glob.includes("**") ? Infinity : steps.length - fixed);
  return paths.filter(matches).map((path) => join(folder, path));
}

/** The files that the globs name, less those of the globs that start with `!`. Their folders' links are resolved. */
export function findSources(globs: readonly string[]): string[] {
  const [wanted, unwanted] = [new Set<string>(), new Set<string>()];
  for (const glob of globs) {
    const excludes = glob.startsWith("!");
    const found = filesMatching(excludes ? glob.slice(1) : glob);
    const code = found.filter(languageOf);
    if (code.length === 0) {
      const what = found.length > 0 ? `no source file in ${LANGUAGE_NAMES}` : "no file";
      const hint = "It is relative to the current folder. * stops at a slash, ** doesn't, and nothing else is special.";
      throw new InvigilError(`--source ${JSON.stringify(glob)} matches ${what}`, { hint });
    }
    for (const file of code) (excludes ? unwanted : wanted).add(join(realpathSync(dirname(file)), basename(file)));
  }
  const files = [...wanted].filter((file) => !unwanted.has(file)).sort(byCodePoint);
  if (files.length === 0) throw new InvigilError('--source leaves no file: a glob that starts with "!" only excludes');
  return files;
}

/**
 * The subject's folder or, if the source lies beside that, the first of the `others` that holds both. Failing that, the
 * subject's and the source's own, without the rest of the folder where their paths part.
 */
export function foldersToCopy(files: readonly string[], own: string, others: readonly string[]): Roots {
  if (!statOf(own)?.isDirectory()) throw new InvigilError(`the subject's folder ${shownPath(own)} does not exist`);
  const root = realpathSync(own);
  const holds = (folder: string, path: string): boolean => pathWithin(folder, path) !== undefined;
  const found = [root, ...others.map((folder) => realpathSync(folder))].find((folder) =>
    [root, ...files].every((path) => holds(folder, path)),
  );
  if (found !== undefined) return [found];
  const branchTo = (file: string): string => {
    const fork = projectFoldersAbove(root).find((folder) => holds(folder, file));
    if (fork !== undefined) return join(fork, relative(fork, file).split(sep)[0] as string);
    throw new InvigilError(`${shownPath(file)} lies in no project folder that also holds the subject`, {
      hint: "Run mutate from a folder that holds both the subject and its source.",
    });
  };
  return [root, ...new Set(files.filter((file) => !holds(root, file)).map(branchTo))];
}

export async function readSources(files: readonly string[], { options, listener }: Project): Promise<ParsedSource[]> {
  const sources: ParsedSource[] = [];
  for (const file of files) {
    const name = slashed(relative(realpathSync("."), file));
    if ((statOf(file)?.size ?? 0) > MAX_SOURCE) {
      const hint = `If it is generated, leave it out with --source '!${name}'.`;
      throw new InvigilError("is larger than the limit of 1 MiB for a file to mutate", { place: { file: name }, hint });
    }
    const text = decode(file, readBytes(file, { onRead: options.onRead }));
    const source = await parseSource({
      name,
      path: file,
      text,
      language: languageOf(file) as Language,
    });
    if (source.unreadLine)
      listener.warn(`${name}:${source.unreadLine}: the parser cannot read this, so the file may have fewer mutants`);
    sources.push(source);
  }
  return sources;
}
