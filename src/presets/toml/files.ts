import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { InvigilError, type Place, type SuiteContext, valueAt } from "../../suite/module-api.ts";

export interface TestFile {
  /** Such as `valid/float/zero`. */
  readonly id: string;
  readonly outcome: string;
  /** Under the root, without `.toml` or `.json`. */
  readonly stem: string;
  readonly place: () => Place;
}

/** The files of one version of TOML, from a checkout or from a folder that `toml-test copy` made. */
export async function findTestFiles(root: string, version: string, context: SuiteContext): Promise<TestFile[]> {
  const shown = (path: string): string => relative(".", join(root, path));
  const testFile = (folder: string, id: string): TestFile => ({
    id,
    outcome: id.slice(0, id.indexOf("/")),
    stem: folder + id,
    place: () => ({ file: shown(`${folder}${id}.toml`), line: 1, column: 1 }),
  });
  const list = `tests/files-toml-${version}`;
  if (existsSync(join(root, list))) {
    return listedIds(context.bytes(list), shown(list)).map((id) => testFile("tests/", id));
  }
  if (existsSync(join(root, "version.toml"))) return (await copiedIds(version, context)).map((id) => testFile("", id));
  const hint =
    '--root names a checkout of toml-lang/toml-test (the folder that holds tests/), or a folder made by "toml-test copy".';
  throw new InvigilError(`there is no ${list} under ${root}`, { place: { file: `toml@${version}` }, hint });
}

function listedIds(list: Uint8Array, file: string): string[] {
  const lines = new TextDecoder().decode(list).split("\n");
  return lines.flatMap((line, at) => {
    const path = line.trim();
    if (path === "" || path.endsWith(".json")) return [];
    const [, id] = /^((?:valid|invalid)(?:\/[^./\\][^/\\]*)+)\.toml$/.exec(path) ?? [];
    if (id !== undefined) return [id];
    const place = { file, line: at + 1 };
    throw new InvigilError(`${JSON.stringify(path)} is not a .toml file under valid/ or invalid/`, { place });
  });
}

/** A copy holds the files of one version, and names it in version.toml. */
async function copiedIds(version: string, context: SuiteContext): Promise<string[]> {
  const { value, at } = await context.read("version.toml");
  const copied = valueAt(value, ["toml-version"]);
  if (copied !== version) {
    const again = `copy the files into an empty folder with "toml-test copy -toml=${version}".`;
    const [message, hint] =
      typeof copied === "string"
        ? [`this copy is for TOML ${copied}, not ${version}`, `Use the variant for ${copied}, or ${again}`]
        : ["there is no toml-version", `With toml-test 2 or later, ${again}`];
    throw new InvigilError(message, { place: at(["toml-version"]), hint });
  }
  // Sorted without the extension, as toml-test sorts a checkout's list, so that both give the same digest.
  return context
    .files(["valid/**/*.toml", "invalid/**/*.toml"])
    .map((path) => path.slice(0, -".toml".length))
    .sort();
}
