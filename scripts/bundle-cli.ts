// Bundles the command line. Node.js parses the whole of a file before it runs any of it, and each file costs time too.
// So all that `run` always needs is in one file, and whatever is behind import() is in others.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { type BuildOptions, build, type Metafile, type Plugin, transform } from "esbuild";

const CORE = resolve("src/cli/commands/run.ts");

/** esbuild puts modules in one file if the same entry points reach them, so each entry point is made to reach the core. */
const withCore: Plugin = {
  name: "with-core",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /\.ts$/ }, ({ path, kind, resolveDir }) =>
      kind === "dynamic-import" || kind === "entry-point"
        ? { path: resolve(resolveDir, path), namespace: "entry" }
        : undefined,
    );
    onLoad({ filter: /./, namespace: "entry" }, ({ path }) => {
      const exported = /^export default /m.test(readFileSync(path, "utf8")) ? ["*", "{ default }"] : ["*"];
      const exports = exported.map((names) => `export ${names} from ${JSON.stringify(path)};`);
      return { contents: `import ${JSON.stringify(CORE)}; ${exports.join(" ")}`, resolveDir: "." };
    });
  },
};

/** CommonJS loads sooner than ES modules do, but esbuild splits only those. */
async function asCommonJs(module: string): Promise<string> {
  const { code } = await transform(module.replace(/\bimport\(("\.\/[\w.-]+\.cjs")\)/g, "(async () => require($1))()"), {
    format: "cjs",
    banner: '"use strict";',
    define: { "import.meta.url": "__filename" },
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    target: "node20",
  });
  // Only an ES module would need the copy of its exports that esbuild makes, and the core has hundreds.
  const uncopied = code.replace("module.exports=__toCommonJS(stdin_exports)", "module.exports=stdin_exports");
  // V8 keeps the source, at two bytes a character if any is past Latin-1. esbuild leaves those in regular expressions.
  return uncopied.replace(
    /[\u0080-\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Writes dist/cli/main.cjs, and the files that it loads. */
export async function bundleCli(forNode: BuildOptions & { metafile: true }): Promise<Metafile> {
  const { outputFiles, metafile } = await build({
    ...forNode,
    entryPoints: ["src/cli/main.ts"],
    outdir: "dist/cli",
    outExtension: { ".js": ".cjs" },
    splitting: true,
    format: "esm",
    write: false,
    plugins: [withCore],
  });
  mkdirSync("dist/cli", { recursive: true });
  await Promise.all(outputFiles.map(async ({ path, text }) => writeFileSync(path, await asCommonJs(text))));
  return metafile;
}
