// Three real libraries, each set up in a folder of its own with an adapter and a config.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { requirePython } from "../../scripts/python.ts";

export const inProject = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export interface Library {
  readonly suite: string;
  /** The suite's folder among the corpora. */
  readonly corpus: string;
  readonly flags: readonly string[];
  /** Copies the library into the folder. Returns the config's subject, and the command that calls the library directly. */
  install(folder: string, invigil: string): { readonly subject: object; readonly direct: readonly string[] };
}

const output = (program: string, ...args: string[]): string => execFileSync(program, args, { encoding: "utf8" }).trim();

export const LIBRARIES: Readonly<Record<string, Library>> = {
  "smol-toml": {
    suite: "toml@1.1.0",
    corpus: "toml-test",
    flags: ["--source", "node_modules/smol-toml/dist/*.js", "--source", "!node_modules/smol-toml/dist/stringify.js"],
    install(folder, invigil) {
      const adapter = "examples/presets/smol-toml.js";
      for (const path of ["node_modules/smol-toml", adapter, "examples/commonmark/version.js"])
        cpSync(inProject(path), join(folder, path), { recursive: true });
      symlinkSync(invigil, join(folder, "node_modules/invigil"), "junction");
      writeFileSync(join(folder, "package.json"), '{ "type": "module" }\n');
      return { subject: { command: ["node", adapter] }, direct: ["node", "direct.js"] };
    },
  },
  tomllib: {
    suite: "toml@1.0.0",
    corpus: "toml-test",
    flags: ["--source", "tomllib/*.py"],
    install(folder, invigil) {
      const script = "import sys, tomllib; print(sys.executable); print(tomllib.__file__)";
      const [python = "", file = ""] = output(requirePython().executable, "-c", script).split(/\r?\n/);
      cpSync(dirname(file), join(folder, "tomllib"), {
        recursive: true,
        filter: (path) => !path.endsWith("__pycache__"),
      });
      // `invigil serve` would cost each mutant a start of Node.js.
      const env = { PYTHONPATH: join(invigil, "adapters/python/lib") };
      return { subject: { command: [python, "adapter.py"], env }, direct: [python, "-B", "direct.py"] };
    },
  },
  jcs: {
    suite: "jcs",
    corpus: "jcs",
    flags: ["--source", "library/*.go"],
    install(folder) {
      const { Dir: from } = JSON.parse(output("go", "mod", "download", "-json", "github.com/gowebpki/jcs@v1.0.1"));
      mkdirSync(join(folder, "library"));
      // Not cpSync, since the copies would be as read-only as Go's cache.
      for (const name of ["jcs.go", "es6numfmt.go"])
        writeFileSync(join(folder, "library", name), readFileSync(join(from, name)));
      // Its own names only what its tests need.
      writeFileSync(join(folder, "library/go.mod"), "module github.com/gowebpki/jcs\n");
      // Without debugging information a build takes half the time.
      const flags = ["-buildvcs=false", "-ldflags=-s -w"];
      return {
        subject: { build: ["go", "build", ...flags, "-o", "adapter.exe", "./adapter"], command: ["./adapter.exe"] },
        direct: ["go", "run", ...flags, "./direct"],
      };
    },
  },
};

/**
 * Makes `folder` afresh, with the library and an invigil.json. The adapter uses the package in the folder `invigil`.
 * Returns the command that calls the library directly.
 */
export function setUp(
  name: string,
  folder: string,
  corpora: string,
  invigil: string = inProject(""),
): readonly string[] {
  const { suite, corpus, install } = LIBRARIES[name] as Library;
  rmSync(folder, { recursive: true, force: true });
  cpSync(inProject(`examples/mutation/${name}`), folder, { recursive: true });
  const { subject, direct } = install(folder, invigil);
  const suites = [{ suite, root: resolve(corpora, corpus) }];
  const config = { format: "invigil/config@1", suites, subjects: { [name]: subject } };
  writeFileSync(join(folder, "invigil.json"), JSON.stringify(config, undefined, 2));
  return direct;
}
