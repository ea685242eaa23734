// Bundles the command line. Node.js parses the whole of a file before it runs any of it, so a library that few runs
// need gets a file of its own.
import { readFileSync, writeFileSync } from "node:fs";
import { type BuildOptions, build, type Metafile, type Plugin } from "esbuild";

const MAIN = "dist/cli/main.cjs";

/** The libraries that every run loads, and data. */
const INLINE = /^(?:zod|commander|diff|fastest-levenshtein|@exodus\/bytes)(?:\/|$)|\.json$/;

const fileFor = (library: string): string => `${library.replace(/\W+/g, "-").replace(/^-/, "")}.cjs`;

/** Writes dist/cli/main.cjs, and beside it a file for each other library that the source imports. */
export async function bundleCli(forNode: BuildOptions & { metafile: true }): Promise<Metafile[]> {
  const options = { ...forNode, format: "cjs", minifyWhitespace: true, minifySyntax: true, lineLimit: 200 } as const;
  const libraries = new Set<string>();
  const librariesApart: Plugin = {
    name: "libraries-apart",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /./, namespace: "apart" }, ({ path }) => ({ path, external: true }));
      onResolve({ filter: /^[@\w]/, namespace: "file" }, ({ path, importer }) => {
        const isOurs = importer !== "" && !importer.includes("node_modules");
        const isBundled = !path.startsWith("node:") && !forNode.external?.includes(path);
        return isOurs && isBundled && !INLINE.test(path) ? { path, namespace: "apart" } : undefined;
      });
      // Through a module of its own, a default export means what it did, whether the library is CommonJS or not.
      onLoad({ filter: /./, namespace: "apart" }, ({ path }) => {
        libraries.add(path);
        return { contents: `export * from "./${fileFor(path)}"; export { default } from "./${fileFor(path)}";` };
      });
    },
  };
  // One CommonJS file starts fastest. A module behind import() is still run only when it is asked for.
  const main = await build({
    ...options,
    entryPoints: ["src/cli/main.ts"],
    outfile: MAIN,
    define: { "import.meta.url": "__filename" },
    plugins: [librariesApart],
  });
  // V8 keeps the source, at two bytes a character if any is past Latin-1. esbuild leaves those in regular expressions.
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeFileSync(MAIN, readFileSync(MAIN, "utf8").replace(/[\u0080-\uffff]/g, escaped));
  const entryPoints = [...libraries].map((library) => ({ in: library, out: fileFor(library).replace(/\.cjs$/, "") }));
  const apart = await build({ ...options, entryPoints, outdir: "dist/cli", outExtension: { ".js": ".cjs" } });
  return [main.metafile, apart.metafile];
}
