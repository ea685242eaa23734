// Builds dist/: the library as ES modules, and the command line as one script with its compiled code.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, parse, resolve } from "node:path";
import { type BuildOptions, build, type Metafile } from "esbuild";

const manifest = JSON.parse(readFileSync("package.json", "utf8")) as { version: string; dependencies: object };
const names = (folder: string): string[] => readdirSync(folder).map((file) => parse(file).name);

for (const folder of ["dist/chunks", "dist/cli"]) rmSync(folder, { recursive: true, force: true });

// The report page's script and style, which src/render/html.ts writes into every page.
const page = await build({
  entryPoints: ["src/render/page/main.tsx", "src/render/page/page.css"],
  outdir: "page",
  write: false,
  bundle: true,
  minify: true,
  target: "es2023",
  legalComments: "none",
  metafile: true,
  logLevel: "warning",
});
const pagePart = (extension: string): string =>
  JSON.stringify(page.outputFiles.find(({ path }) => path.endsWith(extension))?.text.trim());

const forNode = {
  bundle: true,
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  external: Object.keys(manifest.dependencies),
  define: {
    PAGE_SCRIPT: pagePart(".js"),
    PAGE_STYLE: pagePart(".css"),
    BUILD: JSON.stringify({
      version: manifest.version,
      commands: names("src/cli/commands"),
      presets: names("src/presets").filter((name) => existsSync(`src/presets/${name}/index.ts`)),
    }),
  },
  metafile: true,
  logLevel: "warning",
} satisfies BuildOptions;

const bundles = await Promise.all([
  build({
    ...forNode,
    entryPoints: {
      index: "src/index.ts",
      presets: "src/presets/index.ts",
      "invigil-funora": "participants/funora/main.ts",
    },
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
    splitting: true,
    format: "esm",
    // Bundled CommonJS libraries call require() for Node's own modules.
    banner: {
      js: `import { createRequire as __createRequire } from "node:module";
const require = __createRequire(import.meta.url), IMPORT = (url) => import(url);`,
    },
  }),
  // One file, since every start of a subject pays for it.
  build({ ...forNode, entryPoints: ["src/adapter/index.ts"], outfile: "dist/adapter.js", format: "esm" }),
  // A module behind import() is still run only when it is asked for. src/cli/start.ts supplies the three arguments.
  build({
    ...forNode,
    entryPoints: ["src/cli/main.ts"],
    outfile: "dist/cli/bundle.cjs",
    format: "iife",
    minifyWhitespace: true,
    lineLimit: 200,
    supported: { "dynamic-import": false },
    define: { ...forNode.define, "import.meta.url": "URL_OF_BUNDLE" },
    banner: { js: "(function (require, URL_OF_BUNDLE, IMPORT) {" },
    footer: { js: "})" },
  }),
  build({ ...forNode, entryPoints: ["src/cli/start.ts"], outfile: "dist/invigil.cjs", format: "cjs" }),
]);

writeFileSync("dist/THIRD-PARTY-NOTICES.txt", notices([...bundles, page].map(({ metafile }) => metafile)));
storeCompiledCode();

/** V8 compiles a function when it is first called, so the code is stored at the end of a small run. */
function storeCompiledCode(): void {
  const cwd = mkdtempSync(join(tmpdir(), "invigil-build-"));
  const subject = `console.log('{"invigil":1,"name":"a"}'); process.stdin.on("data", () => console.log('{"id":1,"value":[1]}'))`;
  try {
    writeFileSync(
      join(cwd, "a.yaml"),
      'format: invigil/suite@1\nname: a\ncases:\n  - { id: a, kind: "a", input: 1, expect: { value: [1] } }',
    );
    const args = [
      resolve("dist/invigil.cjs"),
      "run",
      "a.yaml",
      "--report",
      "a.json",
      "--",
      process.execPath,
      "-e",
      subject,
    ];
    execFileSync(process.execPath, args, {
      cwd,
      env: { ...process.env, INVIGIL_BUILDING: "1", GITHUB_ACTIONS: undefined },
    });
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

function notices(bundles: readonly Metafile[]): string {
  const inputs = bundles.flatMap((bundle) => Object.keys(bundle.inputs));
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  return [...folders]
    .sort()
    .map((folder) => {
      const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
      if (licence === undefined) throw new Error(`${folder} is bundled but has no licence file`);
      return `${folder.replace(/^.*node_modules\//, "")}\n\n${readFileSync(join(folder, licence), "utf8")}`;
    })
    .join("\n\n");
}
