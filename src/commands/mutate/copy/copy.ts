import { chmodSync, realpathSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { parse, relative, resolve } from "node:path";
import { InvigilError, isInvigilError } from "../../../errors.ts";
import { pathWithin } from "../../../files/read.ts";
import type { Project } from "../../../project/project.ts";
import { type ProjectSubject, resolveSubject, runBuild } from "../../../project/subjects.ts";
import { transportOf } from "../../../subject/connect.ts";
import type { SourceFile } from "../source.ts";
import type { SubjectCopy } from "../subject-copy.ts";
import { buildEnv, inHome, movedEnv } from "./environment.ts";
import type { FolderCopy } from "./folder.ts";

type Entry = ProjectSubject["entry"];

const BUILD_OUTPUT_KEPT = 4000;

/** The subject's entry, with every path into a copied folder turned into the same path in its copy. */
function movedEntry(entry: Entry, root: string, copy: FolderCopy): Entry & { env: Readonly<Record<string, string>> } {
  const named = resolve(entry.cwd ?? ".");
  const real = realpathSync(named);
  // The config may have reached the folder through a link.
  const alias = resolve(named, relative(real, root));
  const move = copy.mover(realpathSync(alias) === root ? { [alias]: root } : {});
  const cwd = copy.mirror(real);
  const env = movedEnv(entry.env ?? {}, copy, cwd, move);
  return { ...entry, cwd, command: entry.command.map(move), build: entry.build?.map(move), env };
}

/** The subject as it runs in a copy of `root`. */
export function subjectIn(folder: FolderCopy, root: string, entry: Entry, project: Project): SubjectCopy {
  const copy = folder.mirror(parse(root).root);
  const moved = movedEntry(entry, root, folder);
  const forBuild = moved.build && { ...moved, env: buildEnv(moved.env, folder) };
  const { subject, options } = resolveSubject(moved, project);
  let second = Date.now() / 1000;
  const write = ({ name, path }: SourceFile, text: string): string => {
    const file = realpathSync(folder.mirror(path));
    if (pathWithin(realpathSync(copy), file) === undefined)
      throw new InvigilError(`the copy of ${name} has become a link to another folder, and is not written`);
    // The build may have made it a hard link, so the file is replaced and not written into.
    const { mode } = statSync(file);
    rmSync(file);
    writeFileSync(file, text);
    chmodSync(file, mode);
    // Python trusts its cache if the size and the second are the same, as they often would be for two mutants.
    second = Math.max(second + 1, Date.now() / 1000);
    utimesSync(file, second, second);
    return file;
  };
  let planted: SourceFile | undefined;
  return {
    subject: transportOf(subject).givesHome ? subject : { ...subject, env: inHome(moved.env, folder) },
    // The jobs are spent on copies.
    options: { ...options, jobs: 1 },
    hasBuild: entry.build !== undefined,
    get hasHeldMutant() {
      return planted !== undefined;
    },
    tidy: () => folder.tidy(),
    plant(file, text) {
      const earlier = planted;
      if (earlier && earlier !== file) folder.changeFile(() => write(earlier, earlier.text));
      planted = file;
      folder.changeFile(() => write(file, text));
    },
    async build(limitMs) {
      if (!forBuild) return;
      folder.expectChanges();
      let output = "";
      const onStderr = (text: string): void => {
        output = (output + text).slice(-BUILD_OUTPUT_KEPT);
        options.onStderr?.(text);
      };
      const signal = limitMs === undefined ? undefined : AbortSignal.timeout(Math.ceil(limitMs));
      try {
        await runBuild(forBuild, { onStderr, signal });
      } catch (error) {
        if (signal?.aborted) throw new InvigilError("the build did not end");
        throw isInvigilError(error)
          ? new InvigilError(`${error.message}\n${output}`.trim(), { hint: error.hint })
          : error;
      }
    },
  };
}
