import { realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import jsTokens from "js-tokens";
import { isModule, pathWithin, readBytes, statOf } from "../files/read.ts";
import { digestOf, sha256 } from "../json/digest.ts";
import { packageFile } from "../package.ts";
import type { LoadOptions } from "./suite.ts";

/** The last three tokens before a module's name: `from`, `import`, `import(`, `require(` or `createRequire(…)(`. */
const BEFORE_SPECIFIER = /(?:^| )(?:from|import|(?:import|require|url \)) \()$/;
const EXTENSIONS = [".js", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".json", ".jsx"];

/**
 * A digest of these modules and of the user's files that they import, directly or not. It covers no path and no line
 * end, so it is the same in every checkout. The files are read, not run: Node.js does not say what a module has loaded.
 */
export function codeDigest(modules: readonly string[], { onRead }: LoadOptions): string {
  const own = packageFile("dist");
  const files = new Set(modules.map((file) => realpathSync(file)));
  const digests: string[] = [];
  for (const file of files) {
    const bytes = readBytes(file, { onRead, maxFile: Infinity });
    // Latin-1 keeps every byte, also of a file that is not text.
    const content = bytes.toString("latin1").replace(/^\xef\xbb\xbf|\r(?=\n)/g, "");
    digests.push(sha256(Buffer.from(content, "latin1")));
    if (!isModule(file.replace(/x$/i, ""))) continue;
    const source = bytes.toString();
    // Read as JSX, a type parameter can hide what follows it. Read as plain code, an element's text can.
    for (const specifier of [...specifiersIn(source, false), ...(/x$/i.test(file) ? specifiersIn(source, true) : [])]) {
      const imported = locate(specifier, file);
      if (imported !== undefined && pathWithin(own, imported) === undefined) files.add(imported);
    }
  }
  return digestOf(digests);
}

function* specifiersIn(source: string, jsx: boolean): Generator<string> {
  let before: string[] = [];
  for (const { type, value } of jsTokens(source, { jsx })) {
    if (/Comment|WhiteSpace|LineTerminator/.test(type)) continue;
    const isText = type === "StringLiteral" || type === "NoSubstitutionTemplate";
    if (isText && BEFORE_SPECIFIER.test(before.join(" "))) yield value.slice(1, -1);
    before = [...before.slice(-2), isText ? "text" : value];
  }
}

/** Undefined for a package, whose files depend on how it was installed, and for a file that is not there. */
function locate(specifier: string, importer: string): string | undefined {
  if (!/^(?:\.\.?(?:\/|$)|\/|#|file:)/.test(specifier) || specifier.includes("node_modules/")) return undefined;
  try {
    const found = specifier.startsWith("#") ? undefined : candidatesFor(specifier, importer).find(isFile);
    // Node.js knows a folder's `main`, and the `imports` of a package.json.
    const file = found ?? createRequire(importer).resolve(specifier);
    return found === undefined && /[\\/]node_modules[\\/]/.test(file) ? undefined : realpathSync(file);
  } catch {
    return undefined;
  }
}

const isFile = (path: string): boolean => statOf(path)?.isFile() === true;

/** `require` takes a path and `import` a URL. TypeScript may also leave out the extension, or write `.js` for `.ts`. */
function candidatesFor(specifier: string, importer: string): string[] {
  const path = resolve(dirname(importer), specifier);
  return [
    path,
    fileURLToPath(new URL(specifier, pathToFileURL(importer))),
    ...EXTENSIONS.map((extension) => path + extension),
    path.replace(/\.([cm]?)js(x?)$/, ".$1ts$2"),
    path.replace(/\.js$/, ".tsx"),
    ...EXTENSIONS.map((extension) => resolve(path, `index${extension}`)),
  ];
}
