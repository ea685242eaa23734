// Builds dist/: the library as ES modules, the command line as one script, and the report page's script and style.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, build, type Metafile, type Plugin } from "esbuild";
import { bundleCli } from "./bundle-cli.ts";

const manifest = JSON.parse(readFileSync("package.json", "utf8")) as { dependencies: object };

for (const folder of ["dist/chunks", "dist/cli"]) rmSync(folder, { recursive: true, force: true });

/** The page describes oracles and never validates or judges with one, so it gets none of the code that does. */
const withoutValidators: Plugin = {
  name: "without-validators",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /./ }, ({ path, kind }) =>
      kind === "dynamic-import" || /^(?:zod|node:)/.test(path) ? { path, namespace: "empty" } : undefined,
    );
    onLoad({ filter: /./, namespace: "empty" }, () => ({ contents: "module.exports = {}" }));
  },
};

const forNode = {
  bundle: true,
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  external: Object.keys(manifest.dependencies),
  metafile: true,
  logLevel: "warning",
} satisfies BuildOptions;

const cli = bundleCli(forNode);
const bundles = await Promise.all([
  build({
    entryPoints: ["src/render/page/main.tsx", "src/render/page/page.css"],
    outdir: "dist/page",
    bundle: true,
    minify: true,
    target: "es2023",
    legalComments: "none",
    plugins: [withoutValidators],
    metafile: true,
    logLevel: "warning",
  }),
  build({
    ...forNode,
    entryPoints: {
      index: "src/api/index.ts",
      presets: "src/api/presets.ts",
      flowspec2: "src/api/flowspec2/index.ts",
      funora: "participants/funora/index.ts",
      "invigil-funora": "participants/funora/main.ts",
    },
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
    splitting: true,
    format: "esm",
    // Bundled CommonJS libraries call require() for Node's own modules.
    banner: {
      js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
    },
  }),
  // One file, since every start of a subject pays for it.
  build({ ...forNode, entryPoints: ["src/api/adapter.ts"], outfile: "dist/adapter.js", format: "esm" }),
  build({ ...forNode, entryPoints: ["src/mock/thread.ts"], outfile: "dist/mock-thread.js", format: "esm" }),
  build({
    ...forNode,
    entryPoints: ["src/hook/trial.ts", "src/hook/import-hooks.ts"],
    outdir: "dist/hook",
    format: "esm",
  }),
  build({ ...forNode, entryPoints: ["src/hook/preload.ts"], outfile: "dist/hook/preload.cjs", format: "cjs" }),
  build({
    ...forNode,
    entryPoints: ["src/cli/start.ts"],
    outfile: "dist/invigil.cjs",
    format: "cjs",
    define: { "import.meta.url": "__filename" },
  }),
]);

writeFileSync("dist/THIRD-PARTY-NOTICES.txt", notices([...bundles.map(({ metafile }) => metafile), await cli]));
// A page is passed on without the package, so it carries the notices of its own libraries, in a comment.
const pageNotices = notices([bundles[0].metafile]);
if (/<!--|--!?>/.test(pageNotices))
  throw new Error("a licence of the page's libraries cannot stand in an HTML comment");
writeFileSync("dist/page/notices.txt", pageNotices);

function notices(bundles: readonly Metafile[]): string {
  const inputs = bundles
    .flatMap((bundle) => Object.values(bundle.outputs))
    .flatMap((output) => Object.keys(output.inputs).filter((input) => output.inputs[input]?.bytesInOutput));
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
