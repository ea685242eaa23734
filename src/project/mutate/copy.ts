import { chmodSync, realpathSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { pathWithin } from "../../documents/files.ts";
import { InvigilError, isInvigilError } from "../../errors.ts";
import type { SubjectCopy } from "../../explore/mutate/copy.ts";
import type { SourceFile } from "../../explore/mutate/source.ts";
import { quoteRegex } from "../../judge/patterns/regex.ts";
import { Project } from "../project.ts";
import { type ProjectSubject, resolveSubject } from "../subjects.ts";
import { mirrored } from "./folder.ts";

const BUILD_OUTPUT_KEPT = 4000;

/** The subject's entry, with every path into `root` turned into the same path in its copy. */
function movedEntry(entry: ProjectSubject["entry"], root: string, scratch: string): ProjectSubject["entry"] {
  const copy = mirrored(root, scratch);
  const cwd = resolve(entry.cwd ?? ".");
  const below = relative(root, realpathSync(cwd));
  // The config may have reached the folder through a link.
  const aliases = [root, resolve(cwd, relative(join(root, below), root))].filter((path) => realpathSync(path) === root);
  const pattern = new RegExp(`(?<![\\w./\\\\-])(?:${aliases.map(quoteRegex).join("|")})(?=$|[/\\\\:;"'\\s])`, "g");
  const move = (text: string): string => text.replace(pattern, () => copy);
  const inherited = Object.entries(process.env).filter(([, value = ""]) => move(value) !== value);
  const env = Object.fromEntries(
    [...inherited, ...Object.entries(entry.env ?? {})].map(([name, value = ""]) => [name, move(value)]),
  );
  // Cargo would put mutants where the user's own builds are.
  const target = env.CARGO_TARGET_DIR ?? process.env.CARGO_TARGET_DIR;
  if (target && pathWithin(copy, resolve(copy, below, target)) === undefined)
    env.CARGO_TARGET_DIR = join(copy, below, "target");
  return {
    ...entry,
    cwd: join(copy, below),
    command: entry.command.map(move),
    build: entry.build?.map(move),
    // Python would otherwise write its cache into the packages that the copy links to.
    env: { ...env, PYTHONPYCACHEPREFIX: join(scratch, ".pycache"), PYTHONDONTWRITEBYTECODE: "" },
  };
}

/** The subject as it runs in the copy of `root` that `scratch` holds. */
export function subjectIn(
  scratch: string,
  root: string,
  entry: ProjectSubject["entry"],
  project: Project,
): SubjectCopy {
  const copy = mirrored(root, scratch);
  const moved = movedEntry(entry, root, scratch);
  const { subject, options } = resolveSubject(moved, project);
  let second = Date.now() / 1000;
  const write = ({ path }: SourceFile, text: string): void => {
    const file = realpathSync(join(copy, path));
    if (pathWithin(realpathSync(copy), file) === undefined)
      throw new InvigilError(`the copy of ${path} has become a link to another folder, and is not written`);
    // The build may have made it a hard link, so the file is replaced and not written into.
    const { mode } = statSync(file);
    rmSync(file);
    writeFileSync(file, text);
    chmodSync(file, mode);
    // Python trusts its cache if the size and the second are the same, as they often would be for two mutants.
    second = Math.max(second + 1, Date.now() / 1000);
    utimesSync(file, second, second);
  };
  let planted: SourceFile | undefined;
  return {
    subject,
    // The jobs are spent on copies.
    options: { ...options, jobs: 1 },
    hasBuild: entry.build !== undefined,
    plant(file, text) {
      if (planted && planted !== file) write(planted, planted.text);
      planted = file;
      write(file, text);
    },
    async build(limitMs) {
      let output = "";
      const buildOutput = (text: string): void => {
        output = (output + text).slice(-BUILD_OUTPUT_KEPT);
        options.onStderr?.(text);
      };
      const signal = limitMs === undefined || !moved.build ? undefined : AbortSignal.timeout(Math.ceil(limitMs));
      try {
        await resolveSubject(
          moved,
          new Project({ ...project.options, signal }, { ...project.listener, buildOutput }),
        ).build();
      } catch (error) {
        if (signal?.aborted) throw new InvigilError("the build did not end");
        throw isInvigilError(error)
          ? new InvigilError(`${error.message}\n${output}`.trim(), { hint: error.hint })
          : error;
      }
    },
  };
}
