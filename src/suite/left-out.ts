import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve, sep } from "node:path";
import type { Document } from "../documents/document.ts";
import { InvigilError, type Place, printPlace } from "../errors.ts";
import { foldersUpFrom } from "../files/folders.ts";
import { pathWithin, shownPath, statOf } from "../files/read.ts";
import { once } from "../once.ts";
import { counted } from "../text/visible.ts";

interface Tally {
  readonly noun: string;
  readonly cause: string;
  /** How many there are at each place. Several rules may come upon the same one. */
  readonly counts: Map<string, number>;
}

const LFS_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\noid sha256:/;
export const WITHOUT_LFS = "for want of git lfs pull";

/** A pointer must reach no case: any parser refuses it, and so would pass a case that expects a refusal. */
export class LfsPointerError extends InvigilError {}

/** Collects what a suite's files hold that gave no case. Reports store the messages, so paths are under the root. */
export class LeftOut {
  readonly #root: string;
  readonly #tallies = new Map<string, Tally>();
  readonly #notes = new Set<string>();
  readonly #unmatched = new Map<string, readonly number[]>();
  readonly #submodules = once(() => emptySubmodules(this.#root));

  constructor(root: string) {
    this.#root = root;
  }

  /** `cause` follows "is left out". `place` is that of the first of `count`. */
  add(noun: string, cause: string, place: Place, count = 1): void {
    const key = `${noun} ${cause}`;
    const tally = this.#tallies.get(key) ?? { noun, cause, counts: new Map() };
    this.#tallies.set(key, tally);
    tally.counts.set(this.#print(place), count);
  }

  note(message: string): void {
    this.#notes.add(message);
  }

  /** A line is left out only if none of the expressions that read its file matches it. */
  noteDocument({ unmatchedLines, at }: Document): void {
    if (unmatchedLines === undefined) return;
    const { file } = at([]);
    const lines = new Set(unmatchedLines);
    this.#unmatched.set(file, this.#unmatched.get(file)?.filter((line) => lines.has(line)) ?? unmatchedLines);
  }

  /** Notes the submodules that are not checked out, and that hold this absolute path or lie below it. Returns them. */
  noteSubmodules(path: string): string[] {
    const found = this.#submodules().filter(
      (folder) => (pathWithin(folder, path) ?? pathWithin(path, folder)) !== undefined,
    );
    for (const file of found) this.add("git submodule", "for not being checked out", { file });
    return found;
  }

  /** Notes a pointer of Git LFS, and throws for it. */
  checkContent(file: string, bytes: Buffer): void {
    if (!LFS_POINTER.test(bytes.toString("latin1", 0, 60))) return;
    this.add("file", WITHOUT_LFS, { file });
    throw new LfsPointerError("is only a pointer of Git LFS", {
      place: { file: shownPath(file) },
      hint: "Run git lfs pull in a checkout of your own, and name that with --root.",
    });
  }

  messages(): string[] {
    for (const [file, lines] of this.#unmatched)
      if (lines.length > 0) this.add("line", 'by "regex"', { file, line: lines[0] as number }, lines.length);
    const sentences = Array.from(this.#tallies.values(), ({ noun, cause, counts }) => {
      const [first] = counts.keys();
      const total = [...counts.values()].reduce((sum, count) => sum + count);
      const [verb, which] = total === 1 ? ["is", ""] : ["are", "the first "];
      return `${counted(total, noun)} ${verb} left out ${cause}, ${which}at ${first}.`;
    });
    return [...sentences, ...this.#notes];
  }

  #print(place: Place): string {
    const path = pathWithin(this.#root, resolve(place.file)) ?? basename(place.file);
    return printPlace({ ...place, file: path.replaceAll(sep, "/") || "." });
  }
}

/** The empty folders that git leaves for submodules that were not fetched, in the checkout that holds `root`. */
function emptySubmodules(root: string): string[] {
  const within = (folder: string): string[] =>
    submodulesOf(folder).flatMap((path) => (readdirSync(path).length === 0 ? [path] : within(path)));
  const top = foldersUpFrom(root).find((folder) => statOf(join(folder, ".gitmodules")) || statOf(join(folder, ".git")));
  return top === undefined ? [] : within(top).filter((path) => pathWithin(root, path) !== undefined);
}

/** Read without git, which a run does not otherwise need. */
function submodulesOf(folder: string): string[] {
  const file = join(folder, ".gitmodules");
  const text = statOf(file)?.isFile() ? readFileSync(file, "utf8") : "";
  const paths = Array.from(text.matchAll(/^\s*path\s*=\s*"?(.+?)"?\s*$/gm), ([, path]) => join(folder, path as string));
  return paths.filter((path) => pathWithin(folder, path) && statOf(path) && lstatSync(path).isDirectory());
}
