// Builds toml-test and a real Go decoder, for the test and the benchmark that set them beside Invigil.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join, sep } from "node:path";
import { CACHE } from "./python-env.ts";

const TOML_TEST = "github.com/toml-lang/toml-test/v2@v2.2.0";
const GO_TOML = "github.com/BurntSushi/toml@v1.6.0";

/** The path of BurntSushi/toml's toml-test-decoder, built on first use. */
export function goDecoder(): string {
  return built(GO_TOML, "toml-test-decoder", []);
}

/** The path of its toml-test-encoder. */
export function goEncoder(): string {
  return built(GO_TOML, "toml-test-encoder", []);
}

/**
 * The command with which toml-test holds a decoder to the files that the preset `toml@version` takes from a checkout.
 * `-json -v` adds a verdict for each case. toml-test splits the decoder's command at spaces, so no word may hold one.
 */
export function tomlTestCommand(root: string, version: string, decoder: readonly string[]): [string, ...string[]] {
  const spaced = decoder.find((word) => /\s/.test(word));
  if (spaced !== undefined) throw new Error(`toml-test cannot start a decoder with a space in "${spaced}"`);
  // toml-test has no option for a folder of cases: it runs those that were compiled into it.
  const listed = fs.readFileSync(join(root, `tests/files-toml-${version}`), "utf8").split(/\r?\n/);
  const cases = listed
    .filter((path) => path !== "")
    .map((path): File => [`tests/${path}`, fs.readFileSync(join(root, "tests", path))]);
  // Its copy command fails without this file.
  cases.push(["tests/.gitattributes", Buffer.alloc(0)]);
  return [built(TOML_TEST, "toml-test", cases), "test", `-toml=${version}`, `-decoder=${decoder.join(" ")}`];
}

type File = readonly [path: string, content: Buffer];

/** Builds a module's command from its released source. Any `cases` take the place of its own tests/ folder. */
function built(module: string, name: string, cases: readonly File[]): string {
  const hash = createHash("sha256").update(module);
  for (const [path, content] of cases) hash.update(`${path}\0${content.length}\0`).update(content);
  const file = `${name}-${hash.digest("hex").slice(0, 12)}${process.platform === "win32" ? ".exe" : ""}`;
  const program = join(CACHE, file);
  if (fs.existsSync(program)) return program;

  fs.mkdirSync(CACHE, { recursive: true });
  const draft = fs.mkdtempSync(`${program}.`);
  const go = (...args: string[]): string =>
    execFileSync("go", args, { cwd: draft, encoding: "utf8", stdio: "pipe", env: { ...process.env, GOWORK: "off" } });
  try {
    const { Dir: source } = JSON.parse(go("mod", "download", "-json", module)) as { Dir: string };
    // File by file, since a copy of the folder would be as read-only as Go's cache.
    const own = fs
      .readdirSync(source, { recursive: true, encoding: "utf8" })
      .filter((path) => !path.startsWith(`tests${sep}`) && fs.statSync(join(source, path)).isFile())
      .map((path): File => [path, fs.readFileSync(join(source, path))]);
    for (const [path, content] of [...own, ...cases]) {
      fs.mkdirSync(dirname(join(draft, path)), { recursive: true });
      fs.writeFileSync(join(draft, path), content);
    }
    go("build", "-trimpath", "-buildvcs=false", "-o", file, `./cmd/${name}`);
    fs.renameSync(join(draft, file), program);
  } finally {
    fs.rmSync(draft, { recursive: true, force: true });
  }
  return program;
}
