// Bundles the package into dist/. Bundling, and loading each command on demand, keep start-up short.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { build, type Metafile } from "esbuild";

const manifest = JSON.parse(readFileSync("package.json", "utf8")) as { version: string; dependencies: object };
const names = (folder: string): string[] =>
  existsSync(folder) ? readdirSync(folder).map((file) => parse(file).name) : [];

rmSync("dist/chunks", { recursive: true, force: true });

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

const program = await build({
  entryPoints: Object.fromEntries(
    Object.entries({
      invigil: "src/cli/main.ts",
      index: "src/index.ts",
      adapter: "src/adapter/index.ts",
      presets: "src/presets/index.ts",
      "invigil-funora": "participants/funora/main.ts",
    }).filter(([, file]) => existsSync(file)),
  ),
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  external: Object.keys(manifest.dependencies),
  // Bundled CommonJS libraries call require() for Node's own modules.
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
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
});

writeFileSync("dist/THIRD-PARTY-NOTICES.txt", notices([program.metafile, page.metafile]));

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
