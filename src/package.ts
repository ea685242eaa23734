// This package's own files, wherever it is installed.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const { resolve: locate } = createRequire(import.meta.url);

const manifest = (): { version: string; exports: Record<string, { default?: string }> } =>
  JSON.parse(readFileSync(packageFile("package.json"), "utf8"));

export const packageFile = (path: string): string => join(dirname(locate("invigil/package.json")), path);

export const version = (): string => manifest().version;

/** The file behind each module that a program can import, such as `invigil/adapter`. */
export function entryPoints(): Record<string, string> {
  return Object.fromEntries(
    Object.entries(manifest().exports).flatMap(([path, { default: file }]) =>
      file ? [[`invigil${path.slice(1)}`, packageFile(file)]] : [],
    ),
  );
}
